"""One module for each rule. A result is stale when its module, or one that it imports, changes."""
