"""What is shown, with marks such as dropped or provisional, in no format."""
