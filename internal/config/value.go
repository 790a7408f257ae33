package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
)

// Value is the types that a setting is written in.
type Value interface {
	string | bool | int | float64 | []string
}

// input is what the file or the environment gives for one key.
type input struct {
	// raw is TOML, or a variable's bare text.
	raw     string
	fromEnv bool
	// origin names the file, line and key, or the variable.
	origin string
}

// setter checks an input and stores it in a draft. Its error says what would be accepted.
type setter func(input) error

// reference is a file that a setting names.
type reference struct{ path, origin string }

// decode reads an input as a value of type V, and reports false if it is of another type.
func decode[V Value](in input) (value V, ok bool) {
	raw := in.raw
	if in.fromEnv {
		raw = envAsTOML[V](raw)
	}
	var holder struct{ V V }
	err := toml.Unmarshal([]byte("V = "+raw), &holder)
	return holder.V, err == nil
}

// envAsTOML adds the quotes and brackets that TOML needs, so that a variable can be written without them.
func envAsTOML[V Value](raw string) string {
	switch any(*new(V)).(type) {
	case string:
		return quote(raw)
	case bool:
		on, err := strconv.ParseBool(raw)
		if err != nil {
			return raw
		}
		return literal(on)
	case []string:
		if !strings.HasPrefix(raw, "[") {
			items := strings.FieldsFunc(raw, func(r rune) bool { return r == ',' })
			for i := range items {
				items[i] = strings.TrimSpace(items[i])
			}
			return literal(items)
		}
	}
	return raw
}

func boolean(field *bool) setter {
	return func(in input) error {
		on, ok := decode[bool](in)
		if !ok {
			return errors.New("must be true or false, without quotes")
		}
		*field = on
		return nil
	}
}

func number(field *int, least, most int) setter {
	return func(in input) error {
		n, ok := decode[int](in)
		if !ok || n < least || n > most {
			return fmt.Errorf("must be a whole number from %d to %d, without quotes", least, most)
		}
		*field = n
		return nil
	}
}

func dollars(field *float64, most int) setter {
	return func(in input) error {
		amount, ok := decode[float64](in)
		inRange := amount >= 0 && amount <= float64(most) // This is false for TOML's nan too.
		if !ok || !inRange {
			return fmt.Errorf("must be an amount from 0 to %d, such as 2.5, without quotes or a currency sign", most)
		}
		*field = amount
		return nil
	}
}

// duration makes a setter for a length of time. The limits are text because its error shows them as they are written.
func duration(field *time.Duration, least, most string) setter {
	return func(in input) error {
		const expected = "must be a length of time from %q to %q, with a unit (s, m, h or d) and in quotes"
		typed, _ := decode[string](in) // A value of another type gives "", which doesn't parse.
		length, err := ParseDuration(typed)
		if err != nil {
			return fmt.Errorf(expected, least, most)
		}
		low, _ := ParseDuration(least)
		high, _ := ParseDuration(most)
		if length < low || length > high {
			return fmt.Errorf(expected, least, most)
		}
		*field = length
		return nil
	}
}

func choice[T ~string](field *T, choices ...T) setter {
	return func(in input) error {
		typed, _ := decode[string](in)
		if !slices.Contains(choices, T(typed)) {
			return fmt.Errorf("must be one of %s", quoteAll(choices))
		}
		*field = T(typed)
		return nil
	}
}

// text makes a setter for a value that is written as text, which parse checks and converts.
func text[T any](field *T, parse func(string) (T, error)) setter {
	return func(in input) error {
		typed, ok := decode[string](in)
		if !ok {
			return errors.New("must be text in quotes")
		}
		value, err := parse(typed)
		if err != nil {
			return err
		}
		*field = value
		return nil
	}
}

// list makes a setter for a list of texts, each of which parse checks.
func list(field *[]string, most int, parse func(string) (string, error)) setter {
	return func(in input) error {
		typed, ok := decode[[]string](in)
		if !ok || len(typed) > most {
			return fmt.Errorf(`must be a list of up to %d texts, such as ["one", "two"]`, most)
		}
		items := make([]string, len(typed))
		for i := range typed {
			var err error
			if items[i], err = parse(typed[i]); err != nil {
				return fmt.Errorf("item %d: %w", i+1, err)
			}
		}
		*field = items
		return nil
	}
}

// file makes a setter for a path. It records where the path was set, for errors when the file is read later.
func file(field *reference) setter {
	return func(in input) error {
		field.origin = in.origin
		setPath := text(&field.path, oneLine(0, maxPathChars))
		return setPath(in)
	}
}

func zone(field **time.Location) setter {
	return text(field, func(name string) (*time.Location, error) {
		if name == "" {
			return time.Local, nil
		}
		location, err := time.LoadLocation(name)
		if err != nil {
			return nil, errors.New(`must be a time zone such as "Asia/Jerusalem" or "America/New_York", ` +
				`or "" for the system's`)
		}
		return location, nil
	})
}
