package web

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

// section is one entry in the row of sections. Its pages are at Path and below it.
type section struct{ Name, Path string }

// sections lists the row in its order.
func sections() []section {
	return []section{
		overviewSection(),
		historySection(),
		questionsSection(),
		teachingSection(),
		remindersSection(),
		settingsSection(),
		setupSection(),
	}
}

// Address opens the section for the group that has this key.
func (s section) Address(group string) string {
	return s.Path + "?" + url.Values{"group": {group}}.Encode()
}

// isPageAddress reports whether an address from a form leads to a page of the dashboard, and not to another site.
func isPageAddress(address string) bool {
	pagePath, _, _ := strings.Cut(address, "?")
	if pagePath != path.Clean(pagePath) {
		return false
	}
	return slices.ContainsFunc(sections(), func(s section) bool {
		return pagePath == s.Path || strings.HasPrefix(pagePath, s.Path+"/")
	})
}
