"""What has changed in an event since it was last scored."""
