"""What passes between the steps. Each frame has its columns declared here, once."""
