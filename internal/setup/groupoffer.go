package setup

import (
	"cmp"
	"fmt"
	"strings"

	"beckon/internal/community"
	"beckon/internal/config"
	"beckon/internal/store"
)

// GroupOffer is one of the account's groups, with what tells it from others of the same name.
type GroupOffer struct {
	store.Room
	// CommunityName is the name of the announcement group of the community that this group is part of, or empty.
	CommunityName string
	// SharesName means that another of the account's groups has the same name.
	SharesName bool
}

// OfferGroups returns the account's groups that are not listed, in the order of rooms.
func OfferGroups(rooms []store.Room, settings *config.Settings) []GroupOffer {
	var offers []GroupOffer
	for _, offer := range DescribeGroups(rooms) {
		if _, isListed := settings.Listed(offer.Address); !isListed {
			offers = append(offers, offer)
		}
	}
	return offers
}

// DescribeGroups returns all of the account's groups, in the order of rooms.
func DescribeGroups(rooms []store.Room) []GroupOffer {
	comparableName := func(room store.Room) string {
		return strings.ToLower(strings.Join(strings.Fields(room.Name), " "))
	}
	roomsCalled := map[string]int{}
	for _, room := range rooms {
		roomsCalled[comparableName(room)]++
	}
	offers := make([]GroupOffer, len(rooms))
	for i, room := range rooms {
		offers[i] = GroupOffer{Room: room, SharesName: roomsCalled[comparableName(room)] > 1}
		if room.Community != "" && !room.Announcements {
			announcements, _ := community.AnnouncementGroup(rooms, room.Community)
			offers[i].CommunityName = announcements.Name
		}
	}
	return offers
}

// Title is the group's name, or its id if it has no name.
func (o GroupOffer) Title() string { return cmp.Or(strings.TrimSpace(o.Name), string(o.Address)) }

// Details are short phrases that describe the group. They have its id only if its name is not enough.
func (o GroupOffer) Details() []string {
	details := []string{fmt.Sprintf("%d members", o.Size)}
	if o.Size == 1 {
		details[0] = "1 member"
	}
	if o.Announcements {
		details = append(details, "a community's announcements")
	}
	if o.CommunityName != "" {
		details = append(details, "in the community "+o.CommunityName)
	}
	if o.SharesName {
		details = append(details, "id "+string(o.Address))
	}
	return details
}
