package config

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pelletier/go-toml/v2"
)

const maxExtraBodyBytes = 16 << 10

// extraBody accepts a TOML table or, from a variable, a JSON object too.
func extraBody(field *json.RawMessage) setter {
	return func(in input) error {
		object := []byte(in.raw)
		if !in.fromEnv || !json.Valid(object) {
			object = tableAsJSON(in.raw)
		}
		var fields map[string]json.RawMessage
		if len(object) > maxExtraBodyBytes || json.Unmarshal(object, &fields) != nil {
			return errors.New("must be a table of up to 16 KiB, such as { temperature = 0.7 }")
		}
		for _, own := range []string{"model", "messages", "stream"} {
			if _, set := fields[own]; set {
				return fmt.Errorf("must not set %q, which Beckon decides", own)
			}
		}
		if *field = nil; len(fields) > 0 {
			*field, _ = json.Marshal(fields) // They were parsed just now.
		}
		return nil
	}
}

// tableAsJSON is nil for anything but a table that JSON can hold. Only the owner's server knows its shape.
func tableAsJSON(raw string) []byte {
	var holder struct{ V map[string]any }
	if toml.Unmarshal([]byte("V = "+raw), &holder) != nil {
		return nil
	}
	object, _ := json.Marshal(holder.V)
	return object
}
