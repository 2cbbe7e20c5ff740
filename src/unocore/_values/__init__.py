"""Cards, actions, events and the state: values with no rules in them."""
