package chat

import "time"

// Room is what WhatsApp says of one of the account's groups.
type Room struct {
	Address Address
	Name    string
	// Lifetime is the group's disappearing timer, or zero.
	Lifetime time.Duration
	// AdminsOnly means that only admins may post.
	AdminsOnly bool
	// Locked means that only admins may change the group's settings, pin messages and keep them.
	Locked bool
	// Announcements marks the group in which a community's admins write to everybody, and members comment.
	Announcements bool
	// Community is the address of the community that the group belongs to, or empty.
	Community Address
	// Members have the names that they chose, where the account knows those.
	Members []Participant
}

// Participant is a member of a Room.
type Participant struct {
	Person
	Admin bool
}
