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
	if keys := new(draft).keys(); !slices.Contains(names(keys), key) {
		near, _ := nearest(key, names(keys))
		return fmt.Errorf("unknown key %q; did you mean %q?", key, near)
	}
	return edit(home, func(doc document) (string, error) {
		section, short := splitKey(key)
		for _, t := range doc.tables {
			for _, e := range t.entries {
				if t.fullName(e) == key {
					return doc.replace(e.value, literal(value)), nil
				}
			}
		}
		for _, t := range doc.tables {
			if t.name == section {
				return doc.with(t, short, literal(value)), nil
			}
		}
		// A section that dotted keys have begun can't also have a header.
		if top := doc.tables[0]; slices.ContainsFunc(top.entries, func(e entry) bool { return strings.HasPrefix(e.name, section+".") }) {
			return doc.with(top, key, literal(value)), nil
		}
		return doc.appended(fmt.Sprintf("[%s]\n%s = %s\n", section, short, literal(value))), nil
	})
}

// AddGroup lists a group, unless it is listed already. An entry that has the name and no id gains the
// id. If another group has the name, this one gets a number after it. The address may be empty.
func AddGroup(home Home, name string, address chat.Address) error {
	name = nameOrAddress(strings.ToValidUTF8(name, "\uFFFD"), address)
	return edit(home, func(doc document) (string, error) {
		listed, err := listedGroups(home, doc)
		if err != nil {
			return "", err
		}
		if _, ok := listed.Listed(address); ok {
			return doc.text, nil
		}
		named := func(name string) int { return slices.IndexFunc(listed.Groups, Group{Name: name}.clashes) }
		switch i := named(name); {
		case i >= 0 && address == "":
			return doc.text, nil
		case i >= 0 && listed.Groups[i].Address == "":
			return doc.with(doc.groups()[i], "id", quote(string(address))), nil
		}
		unique := name
		for n := 2; named(unique) >= 0; n++ {
			unique = fmt.Sprintf("%s (%d)", name, n)
		}
		lines := "[[groups]]\nname = " + quote(unique) + "\n"
		if address != "" {
			lines += "id = " + quote(string(address)) + "\n"
		}
		return doc.appended(lines), nil
	})
}

// RemoveGroup takes a group's entry out of the settings file. Comments on lines of their own stay.
func RemoveGroup(home Home, group Group) error {
	return edit(home, func(doc document) (string, error) {
		listed, err := listedGroups(home, doc)
		if err != nil {
			return "", err
		}
		i := slices.IndexFunc(listed.Groups, func(other Group) bool {
			return other.Address == group.Address && other.clashes(group)
		})
		if i < 0 {
			return "", fmt.Errorf(`group %s is not listed; "beckon groups" shows which are`, quote(group.Name))
		}
		return doc.without(doc.groups()[i]), nil
	})
}

// listedGroups returns settings that hold only the groups, in the document's order.
func listedGroups(home Home, doc document) (*Settings, error) {
	groups, err := editLoader(home).groups(doc, Bot{})
	return &Settings{Groups: groups}, err
}

// editLoader checks the file by itself: of the environment it has only the meaning of "~".
func editLoader(home Home) *loader {
	dir, _ := os.UserHomeDir() // Without it, a path that needs it is reported.
	return &loader{home: home, environ: []string{"HOME=" + dir}}
}

// edit replaces the settings file with what change makes of it, if that loads.
func edit(home Home, change func(document) (string, error)) error {
	return locked(home, func() error {
		current := takeSnapshot(home.Settings(), maxSettingsBytes)
		if current.err != nil && !current.missing() {
			return fmt.Errorf("read %s: %w", current.path, current.err)
		}
		before := current.text
		if before != "" && !strings.HasSuffix(before, "\n") {
			before += "\n"
		}
		doc, err := parseDocument(current.path, before)
		if err != nil {
			return err
		}
		after, err := change(doc)
		if err != nil || after == before {
			return err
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

func checkText(home Home, text string) error {
	if len(text) > maxSettingsBytes {
		return fmt.Errorf("%s would be %w", home.Settings(), tooLarge(maxSettingsBytes))
	}
	doc, err := parseDocument(home.Settings(), text)
	if err == nil {
		_, err = editLoader(home).resolve(doc)
	}
	return err
}

func locked(home Home, work func() error) error {
	if err := home.Create(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	lock := flock.New(home.editLock())
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return fmt.Errorf("lock %s: %w; if another beckon command is changing the settings, let it finish", lock.Path(), err)
	}
	defer lock.Close()
	return work()
}
