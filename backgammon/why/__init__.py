"""Works out why one play is better than another. `take_point` and `surveys` do the same for the cube."""
