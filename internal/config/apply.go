package config

import (
	"fmt"
	"slices"
	"strings"
)

const variablePrefix = "BECKON_"

// applyFile sets the keys from every section of the file but the groups, which loader.groups reads.
func (l *loader) applyFile(doc document, keys []key) error {
	headers := headersOf(keys)
	for i, t := range doc.tables {
		isTopLevel := i == 0
		if !isTopLevel && !slices.Contains(headers, t.headerText()) {
			return fmt.Errorf("%s: unknown section %s; the sections are %s",
				doc.where(t.header), t.headerText(), strings.Join(headers, ", "))
		}
		if t.name == groupsSection {
			continue
		}
		if err := l.applyTable(doc, t, keys); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) applyTable(doc document, t table, keys []key) error {
	for _, e := range t.entries {
		name := t.fullName(e)
		mistake := applyEntry(name, doc.input(t, e), keys)
		if err := l.ignoreIfUnneeded(name, mistake); err != nil {
			return err
		}
	}
	return nil
}

func applyEntry(name string, in input, keys []key) error {
	i := slices.IndexFunc(keys, func(k key) bool { return k.name == name })
	if i < 0 {
		return fmt.Errorf("%s: unknown key; %s", in.origin, suggestKey(name, keys))
	}
	if err := keys[i].set(in); err != nil {
		return fmt.Errorf("%s: %w", in.origin, err)
	}
	return nil
}

// applyEnvironment sets each key that has a BECKON_ variable.
func applyEnvironment(environ []string, keys []key) error {
	for _, k := range keys {
		name := variableFor(k.name)
		raw, isSet := lookupEnv(environ, name)
		if !isSet {
			continue
		}
		if err := k.set(input{raw: raw, fromEnv: true, origin: name}); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return refuseUnknownVariables(environ, keys)
}

// refuseUnknownVariables catches a misspelt variable. It looks only at those that start with a section's
// name, such as BECKON_MODEL_, because others may be something other than a setting, as BECKON_HOME is.
func refuseUnknownVariables(environ []string, keys []key) error {
	var known, sectionPrefixes []string
	for _, k := range keys {
		known = append(known, variableFor(k.name))
		if section, _ := splitKey(k.name); section != "" {
			sectionPrefixes = append(sectionPrefixes, variableFor(section+"."))
		}
	}
	for _, pair := range environ {
		name, _, _ := strings.Cut(pair, "=")
		inSection := slices.ContainsFunc(sectionPrefixes, func(prefix string) bool {
			return strings.HasPrefix(name, prefix)
		})
		if inSection && !slices.Contains(known, name) {
			near, _ := nearest(name, known)
			return fmt.Errorf("%s: unknown setting; unset it, or did you mean %s?", name, near)
		}
	}
	return nil
}

// variableFor names the environment variable of a key: BECKON_MODEL_NAME for "model.name".
func variableFor(name string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(name, ".", "_"))
}

// splitKey splits "model.name" into "model" and "name". A key at the top level has no section.
func splitKey(name string) (section, short string) {
	if section, short, ok := strings.Cut(name, "."); ok {
		return section, short
	}
	return "", name
}

// headersOf lists the section headers that a file may have, such as "[model]", and "[[groups]]" last.
func headersOf(keys []key) []string {
	var headers []string
	for _, k := range keys {
		section, _ := splitKey(k.name)
		header := "[" + section + "]"
		if section != "" && !slices.Contains(headers, header) {
			headers = append(headers, header)
		}
	}
	return append(headers, "[["+groupsSection+"]]")
}
