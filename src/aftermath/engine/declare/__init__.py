"""What a rule set declares its commands, fields and screens with."""
