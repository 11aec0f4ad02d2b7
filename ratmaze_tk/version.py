"""The release number, in one place."""

VERSION = "1.2.0"
