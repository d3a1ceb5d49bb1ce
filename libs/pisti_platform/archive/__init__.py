"""Old events and logs, moved out of the databases into a folder or an S3 bucket."""
