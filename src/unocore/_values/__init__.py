"""Cards, actions and the state: values with no rules in them."""
