package secret

import (
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"strings"
	"unicode"
)

const (
	// fragmentLength is longer than the public start of a key, such as "sk-ant-api03-".
	fragmentLength = 16
	// Local servers take keys such as "ollama" or "not-needed", which would match ordinary prose.
	minLength           = 12
	minLengthWithDigits = 8
)

var emailShape = regexp.MustCompile(`^[^\s@:]+@[^\s@]+\.\pL{2,}$`)

func holdsCredential(bare, credential string) bool {
	own := skeleton(reveal(credential))
	if len(own) < minLengthWithDigits || len(own) < minLength && !strings.ContainsFunc(own, unicode.IsDigit) {
		return false
	}
	return holdsPart(bare, own, fragmentLength) || holdsEncoded(bare, credential, fragmentLength)
}

// holdsEmail wants the whole address, because other people's share its domain or end the same way.
func holdsEmail(text, bare, email string) bool {
	var parts []string
	for _, r := range reveal(email) {
		switch r {
		case '@':
			parts = append(parts, `(?:@|%40|at)`)
		case '.':
			parts = append(parts, `(?:\.|dot)`)
		default:
			parts = append(parts, regexp.QuoteMeta(string(r)))
		}
	}
	const notInLongerAddress = `(?:^|[^a-z0-9._])[._]*`
	spread := regexp.MustCompile(`(?i)` + notInLongerAddress + strings.Join(parts, `[^\pL\pN]*`) + `(?:$|[^a-z0-9])`)
	return spread.MatchString(text) || holdsEncoded(bare, email, len(email)) || holdsEncoded(bare, strings.ToLower(email), len(email))
}

// holdsEncoded looks for that many bytes of the value as hex or base64.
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
		encoded := base64.RawStdEncoding.EncodeToString([]byte(aligned))[:len(aligned)*4/3]
		if own := skeleton(encoded); len(own) >= minLengthWithDigits && holdsPart(bare, own, length*4/3) {
			return true
		}
	}
	return false
}

// holdsPart looks for any stretch of that length, or for the whole of a shorter value.
func holdsPart(text, value string, length int) bool {
	length = min(length, len(value))
	for start := 0; start+length <= len(value); start++ {
		if strings.Contains(text, value[start:start+length]) {
			return true
		}
	}
	return false
}
