ALTER TABLE place_settings ADD COLUMN pictures INTEGER;  -- Pictures are read here without being asked for.
