package secret

import (
	"strings"

	"beckon/internal/lazyregexp"
)

var (
	// The name of each capturing group is the kind that Scan reports. Only shapes with a maker's prefix belong here:
	// a guess from randomness would block invitation links and the passwords that members share.
	shapes = lazyregexp.New(`(?:^|[^A-Za-z0-9])(?:` + strings.Join([]string{
		`(?P<Anthropic_key>sk-ant-[a-z]+[0-9]*-[\w-]{20,})`,
		`(?P<OpenAI_key>sk-(?:proj|svcacct|admin)-[\w-]{20,}|sk-[A-Za-z0-9]{32,})`,
		`(?P<OpenRouter_key>sk-or-v1-[0-9a-f]{32,})`,
		`(?P<Groq_key>gsk_[A-Za-z0-9]{40,})`,
		`(?P<GitHub_token>gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})`,
		`(?P<GitLab_token>glpat-[\w-]{20,})`,
		`(?P<AWS_key>(?:AKIA|ASIA)[A-Z0-9]{16}(?:$|[^A-Za-z0-9])|(?i:secret_?access_?key)\W{1,6}[A-Za-z0-9/+]{40})`,
		`(?P<Google_key>AIza[\w-]{35}|ya29\.[\w-]{30,}|GOCSPX-[\w-]{24,})`,
		`(?P<Slack_token>(?:xox[abeprs]|xapp)-[0-9][A-Za-z0-9-]{15,}|hooks\.slack\.com/services/T\w+/B\w+/\w{20,})`,
		`(?P<Stripe_key>[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{24,})`,
		`(?P<Hugging_Face_token>hf_[A-Za-z0-9]{30,})`,
		`(?P<npm_token>npm_[A-Za-z0-9]{36})`,
		`(?P<PyPI_token>pypi-AgE[\w-]{40,})`,
		`(?P<SendGrid_key>SG\.[\w-]{22}\.[\w-]{43})`,
		`(?P<Telegram_token>(?:bot)?[0-9]{8,10}:AA[\w-]{33})`,
		`(?P<JWT>eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,})`,
		`(?P<private_key>BEGIN (?:[A-Z0-9]+ )*PRIVATE KEY|AGE-SECRET-KEY-1[A-Z0-9]{58})`,
	}, "|") + `)`)

	urlPassword = lazyregexp.New(`(?i)[a-z]://[^\s/:@?#]*:([^\s/@?#]+)@[\w\[]`)
	// placeholder matches what an example has in place of a password, such as "your_password" or "<secret>".
	placeholder = lazyregexp.New(`(?i)^(?:(?:your|my)?[_-]?(?:pass(?:word|wd)?|pwd?)|x+|\.+|[<\[{$].*)$`)
	// formatting matches the marks that can sit inside a token without showing in the chat.
	formatting = lazyregexp.New("[*~`\\\\]")
)

// findShape looks for anything shaped like a well-known token or key, whoever it belongs to.
func findShape(text string) (kind string, found bool) {
	unformatted := formatting.ReplaceAllString(text, "")
	for _, candidate := range []string{text, unformatted} {
		for i, match := range shapes.FindStringSubmatch(candidate) {
			if i > 0 && match != "" { // Item 0 is the whole match, which has no name.
				return strings.ReplaceAll(shapes.SubexpNames()[i], "_", " "), true
			}
		}
	}
	for _, match := range urlPassword.FindAllStringSubmatch(unformatted, -1) {
		if !placeholder.MatchString(match[1]) {
			return "URL with a password", true
		}
	}
	return "", false
}
