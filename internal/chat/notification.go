package chat

import "strings"

const phoneGroupPrefix = "phone:"

// PhoneGroupAddress stands for a group that is known only by its name, as a phone's notifications show it.
func PhoneGroupAddress(name string) Address { return Address(phoneGroupPrefix + name) }

// PhoneGroupName returns the name in a PhoneGroupAddress.
func (a Address) PhoneGroupName() (name string, ok bool) {
	return strings.CutPrefix(string(a), phoneGroupPrefix)
}

// NotificationID joins the id and the time that a phone sent with a notification. It is empty without either.
func NotificationID(id, time string) string {
	if id == "" && time == "" {
		return ""
	}
	return id + "@" + time
}

// HasNotificationTime reports whether a NotificationID holds a time.
func HasNotificationTime(id string) bool { return id != "" && !strings.HasSuffix(id, "@") }

// What became of a notification from the phone. They are Reasons too, and part of the receiver's JSON.
const (
	Accepted    Reason = "accepted"
	WrongGroup  Reason = "wrong_group"
	Noise       Reason = "noise"
	Duplicate   Reason = "duplicate"
	BadSchema   Reason = "bad_schema"
	NotAllowed  Reason = "address_not_allowed"
	RateLimited Reason = "rate_limited"
	TooLarge    Reason = "too_large"
)
