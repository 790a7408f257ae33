package config

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"time"
	"unicode/utf8"

	"beckon/internal/chat"
)

// Phone says how a phone's notifications are received and answered.
type Phone struct {
	Enabled bool
	Listen  string
	// Allow are addresses and CIDR ranges, each of which ParseRange takes.
	Allow        []string
	ReplyCommand []string
	ReplyTimeout time.Duration
	// ScreenLock is the path of the file that is held while ReplyCommand runs.
	ScreenLock string
	// QuietAfter is how long the feed may be silent before the owner is alerted, or zero for no alert.
	QuietAfter time.Duration
}

// Allows reports whether notifications are accepted from an IP address.
func (p Phone) Allows(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	for _, entry := range p.Allow {
		allowed, err := ParseRange(entry)
		if err != nil {
			continue
		}
		if allowed.Contains(address) {
			return true
		}
	}
	return false
}

// ParseRange reads an address or a CIDR range.
func ParseRange(text string) (netip.Prefix, error) {
	address, err := netip.ParseAddr(text)
	// The library takes any bytes for the name of an interface, after a "%". The settings file holds only text.
	if isAddress := err == nil && utf8.ValidString(text); isAddress {
		address = address.Unmap()
		return address.Prefix(address.BitLen())
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return prefix, errors.New(`must be an address such as "192.168.1.20", or a range such as "192.168.1.0/24"`)
	}
	return prefix, nil
}

// IsPhoneGroup reports whether a group's messages come from the phone, and not from a linked device.
func (s *Settings) IsPhoneGroup(group Group) bool {
	return s.Phone.Enabled && (group.Address == "" || !s.WhatsApp.Enabled)
}

// ChatOf is where the bot's posts to a group go.
func (s *Settings) ChatOf(group Group) chat.Address {
	if s.IsPhoneGroup(group) {
		return chat.PhoneGroupAddress(group.Name)
	}
	return group.Address
}

// MaySend reports whether the bot may send to a group at all.
func (s *Settings) MaySend(group Group) bool {
	if group.Bot.Mode != ModeReply {
		return false
	}
	if s.IsPhoneGroup(group) {
		return len(s.Phone.ReplyCommand) > 0
	}
	return true
}

// requireCallers refuses settings in which the bot would reply through the phone to any member of a group.
func (s *Settings) requireCallers() error {
	for _, group := range s.Groups {
		if s.IsPhoneGroup(group) && s.MaySend(group) && len(group.Bot.Callers) == 0 {
			const remedy = "list the display names that may call the bot"
			return fmt.Errorf(`replying through the phone in %s needs "callers": %s`, quote(group.Name), remedy)
		}
	}
	return nil
}

func parseAddressRange(typed string) (string, error) {
	_, err := ParseRange(typed)
	return typed, err
}

func parseListenAddress(typed string) (string, error) {
	const expected = `must be an address and a port such as "127.0.0.1:8000", or ":8000" for every address`
	_, port, err := net.SplitHostPort(typed)
	if err != nil {
		return "", errors.New(expected)
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", errors.New(expected)
	}
	return typed, nil
}

func (d *draft) phoneKeys() []key {
	return prefixKeys("phone", []key{
		{"enabled", boolean(&d.Phone.Enabled)},
		{"listen", text(&d.Phone.Listen, parseListenAddress)},
		{"allow", list(&d.Phone.Allow, 100, parseAddressRange)},
		{"reply_command", list(&d.Phone.ReplyCommand, 100, parseArgument)},
		{"reply_timeout", duration(&d.Phone.ReplyTimeout, "100ms", "10m")},
		{"screen_lock", text(&d.Phone.ScreenLock, oneLine(1, maxPathChars))},
		{"quiet_after", duration(&d.Phone.QuietAfter, "0s", "365d")},
	})
}
