package config

import (
	"errors"
	"fmt"
	"time"

	"beckon/internal/lazyregexp"
)

const retentionExamples = `write "180d" for six months, "0h6m" for six minutes, or "0s" to keep messages for good`

// looksLikeMonths matches a number whose only unit is "m" or "ms", which people write for months.
var looksLikeMonths = lazyregexp.New(`^\+?[0-9.]+ms?$`)

// retention makes the setter for bot.retention. It is stricter than the setter for other lengths of time,
// because a misread unit erases the history for good.
func retention(field *time.Duration) setter {
	return func(in input) error {
		typed, isText := decode[string](in)
		if !isText {
			return errors.New("must be a length of time in quotes; " + retentionExamples)
		}
		length, err := ParseDuration(typed)
		if err != nil {
			return errors.New("must be up to 36500 days, in the units d, h, m and s; " + retentionExamples)
		}
		if length > 0 && looksLikeMonths.MatchString(withoutSpaces(typed)) {
			return fmt.Errorf("%q does not mean months, and would erase nearly everything; %s",
				typed, retentionExamples)
		}
		*field = length
		return nil
	}
}
