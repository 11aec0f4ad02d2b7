"""The release number, in one place."""

VERSION = "1.0.0"
