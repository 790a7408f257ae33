package config

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"beckon/internal/chat"
)

// Set gives a key such as "owners" or "model.backend" a value in the settings file.
func Set[V Value](home Home, key string, value V) error {
	known := keyNames(new(draft).keys())
	if !slices.Contains(known, key) {
		near, _ := nearest(key, known)
		return fmt.Errorf("unknown key %q; did you mean %q?", key, near)
	}
	return edit(home, func(doc document) (string, error) {
		return doc.withSetting(key, literal(value)), nil
	})
}

// AddGroup lists a group, unless it is listed already. An entry that has the name and no id gains the
// id. If another group has the name, this one gets a number after it. The address may be empty.
func AddGroup(home Home, name string, address chat.Address) error {
	return addGroup(home, name, address, "")
}

// AddGroupWithRetention is AddGroup for a group whose new entry has a retention of its own. Both are saved in one
// step, so that a running bot never sees the group without it.
func AddGroupWithRetention(home Home, name string, address chat.Address, retention time.Duration) error {
	return addGroup(home, name, address, "retention = "+quote(FormatRetention(retention))+"\n")
}

// addGroup ends a new entry with ownLines. If there are any, it leaves an entry that only has the name as it is.
func addGroup(home Home, name string, address chat.Address, ownLines string) error {
	name = nameOrAddress(strings.ToValidUTF8(name, "\uFFFD"), address)
	return edit(home, func(doc document) (string, error) {
		listed, err := listedGroups(home, doc)
		if err != nil {
			return "", err
		}
		if _, ok := listed.Listed(address); ok {
			return doc.text, nil
		}
		if i := indexOfName(listed.Groups, name); i >= 0 {
			if address == "" {
				return doc.text, nil
			}
			if listed.Groups[i].Address == "" && ownLines == "" {
				return doc.withEntry(doc.groups()[i], "id", quote(string(address))), nil
			}
		}
		lines := "[[groups]]\nname = " + quote(unusedName(listed.Groups, name)) + "\n"
		if address != "" {
			lines += "id = " + quote(string(address)) + "\n"
		}
		return doc.withSection(lines + ownLines), nil
	})
}

func indexOfName(groups []Group, name string) int {
	return slices.IndexFunc(groups, func(g Group) bool { return sameName(g.Name, name) })
}

// unusedName returns name if no group has it, and otherwise the first free one of "name (2)", "name (3)" and so on.
func unusedName(groups []Group, name string) string {
	candidate := name
	for n := 2; indexOfName(groups, candidate) >= 0; n++ {
		candidate = fmt.Sprintf("%s (%d)", name, n)
	}
	return candidate
}

// SetReadAnnouncements gives a listed group its own value of read_announcements.
func SetReadAnnouncements(home Home, address chat.Address, reads bool) error {
	return edit(home, func(doc document) (string, error) {
		listed, err := listedGroups(home, doc)
		if err != nil {
			return "", err
		}
		i := slices.IndexFunc(listed.Groups, func(g Group) bool { return g.Address == address })
		if i < 0 {
			return "", fmt.Errorf(`group %s is not listed; "beckon groups" shows which are`, address)
		}
		return doc.withEntry(doc.groups()[i], "read_announcements", literal(reads)), nil
	})
}

// RemoveGroup takes a group's entry out of the settings file. Comments on lines of their own stay.
func RemoveGroup(home Home, group Group) error {
	return edit(home, func(doc document) (string, error) {
		listed, err := listedGroups(home, doc)
		if err != nil {
			return "", err
		}
		i := slices.IndexFunc(listed.Groups, group.isSame)
		if i < 0 {
			return "", fmt.Errorf(`group %s is not listed; "beckon groups" shows which are`, quote(group.Name))
		}
		return doc.withoutTable(doc.groups()[i]), nil
	})
}

// listedGroups returns settings that hold only the groups, in the document's order.
func listedGroups(home Home, doc document) (*Settings, error) {
	groups, err := editLoader(home).groups(doc, Bot{})
	if err != nil {
		return nil, err
	}
	return &Settings{Groups: groups}, nil
}

// editLoader makes a loader that checks the file without the environment's overrides. It gets only HOME,
// so that it can expand "~".
func editLoader(home Home) *loader {
	dir, _ := os.UserHomeDir() // Without it, a path that needs it is reported.
	return &loader{home: home, environ: []string{"HOME=" + dir}}
}

// edit replaces the settings file with the text that change returns, unless that text would fail to load.
// The file keeps its kind of line endings.
func edit(home Home, change func(document) (string, error)) error {
	return withEditLock(home, func() error {
		current := takeSnapshot(home.Settings(), maxSettingsBytes)
		if current.unreadable() {
			return fmt.Errorf("read %s: %w", current.path, current.err)
		}
		before := withFinalLineBreak(current.text)
		doc, err := parseDocument(current.path, before)
		if err != nil {
			return err
		}
		after, err := change(doc)
		if err != nil {
			return err
		}
		if after == before {
			return nil
		}
		if current.crlf {
			after = strings.ReplaceAll(after, "\n", "\r\n")
		}
		if err := checkText(home, after); err != nil {
			return fmt.Errorf("the settings were not changed: %w", err)
		}
		return writeAtomically(current.path, after)
	})
}

// withFinalLineBreak ends a text's last line, so that an edit or its preview can add another after it.
func withFinalLineBreak(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// checkText returns the error that loading would give if the settings file held this text.
func checkText(home Home, text string) error {
	if len(text) > maxSettingsBytes {
		return fmt.Errorf("%s would be %w", home.Settings(), tooLarge(maxSettingsBytes))
	}
	doc, err := parseDocument(home.Settings(), text)
	if err != nil {
		return err
	}
	_, err = editLoader(home).resolve(doc)
	return err
}

// withEditLock runs work while no other beckon process can change the settings. It creates the data folder if need be.
func withEditLock(home Home, work func() error) error {
	if err := home.Create(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	lock := flock.New(home.editLock())
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		const remedy = "if another beckon command is changing the settings, let it finish"
		return fmt.Errorf("lock %s: %w; %s", lock.Path(), err, remedy)
	}
	defer lock.Close()
	return work()
}
