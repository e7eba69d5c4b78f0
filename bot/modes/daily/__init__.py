"""The daily: a server's deal of the day, its rankings, its post and its reminders."""
