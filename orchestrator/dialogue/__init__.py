"""What every errand shares: sign-in, corrections, side questions, consent, and doing a thing once."""
