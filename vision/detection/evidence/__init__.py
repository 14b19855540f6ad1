"""What stage three weighs besides the networks' answers: sizes, likeness to the set, blemishes and backs."""
