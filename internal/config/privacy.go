package config

import (
	"fmt"
	"strconv"
	"time"
)

// PrivacyFields allows the settings that say how long the history is kept, and where it may go. Only the set-up link
// may change them.
func PrivacyFields() AllowList { return AllowList{privacyKeys(), SignInSetup} }

func privacyKeys() []fieldKey {
	return []fieldKey{
		{"mode", func(b Bot) string { return string(b.Mode) }, quote},
		{"retention", func(b Bot) string { return FormatRetention(b.Retention) }, quoteTrimmed},
		{"recall", func(b Bot) string { return strconv.FormatBool(b.Recall) }, booleanAsTOML},
		{"read_announcements", func(b Bot) string { return strconv.FormatBool(b.ReadAnnouncements) }, booleanAsTOML},
		{"web_search", func(b Bot) string { return strconv.FormatBool(b.WebSearch) }, booleanAsTOML},
		{"web_fetch", func(b Bot) string { return strconv.FormatBool(b.WebFetch) }, booleanAsTOML},
	}
}

// FormatRetention writes a retention as the setting takes it.
func FormatRetention(length time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case length == 0:
		return "0s"
	case length%day == 0:
		return fmt.Sprintf("%dd", length/day)
	case length < time.Hour:
		// Minutes alone are refused, since they may be meant as months.
		return "0h" + formatDuration(length)
	default:
		return formatDuration(length)
	}
}

// booleanAsTOML quotes what is neither true nor false, so that the key's own check refuses it.
func booleanAsTOML(typed string) string {
	if typed == "true" || typed == "false" {
		return typed
	}
	return quote(typed)
}
