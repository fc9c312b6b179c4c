"""/club and /result: the ladder, leagues and knock-outs."""
