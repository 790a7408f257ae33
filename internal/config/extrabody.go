package config

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pelletier/go-toml/v2"
)

const maxExtraBodyBytes = 16 << 10

var errNotTable = errors.New("must be a table of up to 16 KiB, such as { temperature = 0.7 }")

// extraBody makes the setter for model.extra_body. It accepts a TOML table or, from a variable, a JSON object too.
func extraBody(field *json.RawMessage) setter {
	return func(in input) error {
		object := []byte(in.raw)
		isJSON := in.fromEnv && json.Valid(object)
		if !isJSON {
			object = tableAsJSON(in.raw)
		}
		if len(object) > maxExtraBodyBytes {
			return errNotTable
		}
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(object, &fields); err != nil {
			return errNotTable
		}
		for _, own := range []string{"model", "messages", "stream"} {
			if _, set := fields[own]; set {
				return fmt.Errorf("must not set %q, which Beckon decides", own)
			}
		}
		*field = nil
		if len(fields) > 0 {
			*field, _ = json.Marshal(fields) // This can't fail, since the fields were just parsed from JSON.
		}
		return nil
	}
}

// tableAsJSON converts a TOML table, and returns nil for anything that JSON can't hold as an object.
// The values are untyped because only the owner's server knows which fields there are.
func tableAsJSON(raw string) []byte {
	var holder struct{ V map[string]any }
	if toml.Unmarshal([]byte("V = "+raw), &holder) != nil {
		return nil
	}
	object, _ := json.Marshal(holder.V)
	return object
}
