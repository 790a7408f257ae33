package secret

import (
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"strings"
	"unicode"

	"beckon/internal/lazyregexp"
)

const (
	// fragmentLength is how much of a credential a text must hold to count as leaking it. It is longer than
	// the public start of a key, such as "sk-ant-api03-".
	fragmentLength = 16
	// Shorter credentials than these aren't looked for. Local servers take keys such as "ollama" or
	// "not-needed", which would match ordinary prose.
	minLength           = 12
	minLengthWithDigits = 8
)

var (
	emailShape = lazyregexp.New(`^[^\s@:]+@[^\s@]+\.\pL{2,}$`)
	// urlShape matches a URL's scheme, and any user and password after it.
	urlShape = lazyregexp.New(`^(?i:https?)://([^/]*@)?`)
)

// holdsURL reports whether a text holds a URL from its host to its end. bare is the text's letters and digits.
// A part of it doesn't count, because the host is a public service's, and the path may be ordinary words.
func holdsURL(bare, url string) bool {
	own := lettersAndDigits(plainLetters(urlShape.ReplaceAllString(url, "")))
	return len(own) >= minLength && strings.Contains(bare, own)
}

// holdsCredential reports whether a text holds a credential or a long part of it, plainly or encoded.
// bare is the text's letters and digits.
func holdsCredential(bare, credential string) bool {
	own := lettersAndDigits(plainLetters(credential))
	shortest := minLength
	if strings.ContainsFunc(own, unicode.IsDigit) {
		shortest = minLengthWithDigits
	}
	if len(own) < shortest {
		return false
	}
	return holdsPart(bare, own, fragmentLength) || holdsEncoded(bare, credential, fragmentLength)
}

// holdsEmail reports whether a text holds an address, plainly or encoded. bare is the text's letters and digits.
// Only the whole address counts, because other people's addresses share its domain or end the same way.
func holdsEmail(text, bare, email string) bool {
	if emailPattern(email).MatchString(text) {
		return true
	}
	return holdsEncoded(bare, email, len(email)) || holdsEncoded(bare, strings.ToLower(email), len(email))
}

// emailPattern matches an address even with spaces or marks between its characters, or with "at" and "dot" spelt out.
func emailPattern(email string) *regexp.Regexp {
	var parts []string
	for _, r := range plainLetters(email) {
		switch r {
		case '@':
			parts = append(parts, `(?:@|%40|at)`)
		case '.':
			parts = append(parts, `(?:\.|dot)`)
		default:
			parts = append(parts, regexp.QuoteMeta(string(r)))
		}
	}
	// before and after keep it from matching inside a longer address.
	const (
		before  = `(?:^|[^a-z0-9._])[._]*`
		between = `[^\pL\pN]*`
		after   = `(?:$|[^a-z0-9])`
	)
	return regexp.MustCompile(`(?i)` + before + strings.Join(parts, between) + after)
}

// holdsEncoded reports whether a text holds length consecutive bytes of the value, written as hex or base64.
func holdsEncoded(bare, value string, length int) bool {
	if len(value) < minLengthWithDigits {
		return false
	}
	if holdsPart(bare, hex.EncodeToString([]byte(value)), hex.EncodedLen(length)) {
		return true
	}
	// Base64 takes three bytes at a time, so what the value becomes depends on what comes before it.
	for skip := range 3 {
		aligned := value[skip:]
		encoded := base64.RawStdEncoding.EncodeToString([]byte(aligned))
		// The last character may also depend on what follows the value, and is then left out.
		own := lettersAndDigits(encoded[:len(aligned)*4/3])
		if len(own) >= minLengthWithDigits && holdsPart(bare, own, length*4/3) {
			return true
		}
	}
	return false
}

// holdsPart reports whether a text holds length consecutive bytes of the value, or the whole of a shorter value.
func holdsPart(text, value string, length int) bool {
	length = min(length, len(value))
	for start := 0; start+length <= len(value); start++ {
		if strings.Contains(text, value[start:start+length]) {
			return true
		}
	}
	return false
}
