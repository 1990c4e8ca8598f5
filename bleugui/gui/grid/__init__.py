"""The sentence grid."""
