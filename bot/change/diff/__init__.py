"""What a pull request's paths and patches say."""
