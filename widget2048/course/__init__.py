"""What a course needs around its notebooks: handouts, a site, marks and validation."""
