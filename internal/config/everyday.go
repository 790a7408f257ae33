package config

import (
	"strconv"
	"strings"
)

// EverydayFields allows the settings that any sign-in may change.
func EverydayFields(signIn SignIn) AllowList { return AllowList{everydayKeys(), signIn} }

// everydayKeys is an allow-list. None of these keys may name a program, a path or an address, or send the
// history anywhere new, because a stolen sign-in can change them.
func everydayKeys() []fieldKey {
	return []fieldKey{
		{"name", func(b Bot) string { return b.Name }, quote},
		{"triggers", func(b Bot) string { return strings.Join(b.Triggers, "\n") }, linesAsTOML},
		{"prefix", func(b Bot) string { return b.Prefix }, quote},
		{"language", func(b Bot) string { return string(b.Language) }, quote},
		{"cooldown", func(b Bot) string { return formatDuration(b.Cooldown) }, quoteTrimmed},
		{"group_cooldown", func(b Bot) string { return formatDuration(b.GroupCooldown) }, quoteTrimmed},
		{"hourly_cap", func(b Bot) string { return strconv.Itoa(b.HourlyCap) }, numberAsTOML},
		{"daily_cap", func(b Bot) string { return strconv.Itoa(b.DailyCap) }, numberAsTOML},
		{"digest", func(b Bot) string { return string(b.Digest.Every) }, quote},
		{"digest_time", func(b Bot) string { return b.Digest.At.String() }, quoteTrimmed},
		{"digest_day", func(b Bot) string { return strings.ToLower(b.Digest.Day.String()) }, quote},
		{"quiet_hours", showQuietHours, quoteTrimmed},
		{"reminders", func(b Bot) string { return string(b.Reminders) }, quote},
		{"polls", func(b Bot) string { return string(b.Polls) }, quote},
		{"notes", func(b Bot) string { return string(b.Notes) }, quote},
		{"lists", func(b Bot) string { return string(b.Lists) }, quote},
	}
}

func showQuietHours(b Bot) string {
	if b.Digest.Quiet.From == b.Digest.Quiet.To {
		return ""
	}
	return b.Digest.Quiet.String()
}
