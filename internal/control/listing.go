package control

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// Listing is how to list one of the account's groups without giving it another chat's history.
type Listing struct {
	// Name is the group's title, with a number after it if another history has that name.
	Name string
	// Namesake is the name of a history that has the group's title and belongs to no group yet, or empty.
	Namesake string
	// CanAdopt means that listing the group under that name would give it that history. It is false for a
	// group that has been listed before, and so has a history of its own.
	CanAdopt bool
}

// PlanListing finds a name for a group. Its members choose its title, so the title alone must not
// decide which history they can read.
func PlanListing(ctx context.Context, db store.Reader, title string, address chat.Address) (Listing, error) {
	others, err := db.GroupsWithContent(ctx)
	if err != nil {
		return Listing{}, err
	}
	own, _, err := db.FindGroup(ctx, title, address)
	if err != nil {
		return Listing{}, err
	}
	others = slices.DeleteFunc(others, func(g store.Group) bool { return g.Address == address })
	indexOfName := func(name string) int {
		return slices.IndexFunc(others, func(g store.Group) bool {
			return store.SameName(g.Name, name) || config.SameGroupName(g.Name, name)
		})
	}
	listing := Listing{Name: title}
	if i := indexOfName(title); i >= 0 && others[i].Address == "" {
		listing.Namesake = others[i].Name
		listing.CanAdopt = own.Address != address
	}
	for n := 2; indexOfName(listing.Name) >= 0; n++ {
		listing.Name = fmt.Sprintf("%s (%d)", title, n)
	}
	return listing, nil
}
