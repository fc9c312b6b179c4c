"""What released versions promise, as literals. Add to these tests; never change what they hold."""
