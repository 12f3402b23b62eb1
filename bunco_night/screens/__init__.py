"""The pages behind the secret links."""
