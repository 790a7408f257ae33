// Package lazyregexp compiles a regular expression when it is first used. Compiling all of Beckon's at the start
// would take most of a short command's time, and would keep in memory many that an installation never needs.
package lazyregexp

import (
	"regexp"
	"sync"
	"testing"
)

// Regexp has those methods of [regexp.Regexp] that Beckon uses. It is safe for concurrent use.
type Regexp struct {
	pattern  string
	compiled func() *regexp.Regexp
}

// New is for a pattern that is written in the source. A wrong one panics at its first use. In a test binary it
// panics at once, so that any test of its package finds the mistake.
func New(pattern string) *Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if testing.Testing() {
		compiled()
	}
	return &Regexp{pattern: pattern, compiled: compiled}
}

// String returns the pattern without compiling it.
func (r *Regexp) String() string {
	return r.pattern
}

// FindSubmatch calls [regexp.Regexp.FindSubmatch].
func (r *Regexp) FindSubmatch(text []byte) [][]byte {
	return r.compiled().FindSubmatch(text)
}

// MatchString calls [regexp.Regexp.MatchString].
func (r *Regexp) MatchString(text string) bool {
	return r.compiled().MatchString(text)
}

// FindString calls [regexp.Regexp.FindString].
func (r *Regexp) FindString(text string) string {
	return r.compiled().FindString(text)
}

// FindStringIndex calls [regexp.Regexp.FindStringIndex].
func (r *Regexp) FindStringIndex(text string) []int {
	return r.compiled().FindStringIndex(text)
}

// FindStringSubmatch calls [regexp.Regexp.FindStringSubmatch].
func (r *Regexp) FindStringSubmatch(text string) []string {
	return r.compiled().FindStringSubmatch(text)
}

// FindStringSubmatchIndex calls [regexp.Regexp.FindStringSubmatchIndex].
func (r *Regexp) FindStringSubmatchIndex(text string) []int {
	return r.compiled().FindStringSubmatchIndex(text)
}

// FindAllString calls [regexp.Regexp.FindAllString].
func (r *Regexp) FindAllString(text string, limit int) []string {
	return r.compiled().FindAllString(text, limit)
}

// FindAllStringIndex calls [regexp.Regexp.FindAllStringIndex].
func (r *Regexp) FindAllStringIndex(text string, limit int) [][]int {
	return r.compiled().FindAllStringIndex(text, limit)
}

// FindAllStringSubmatch calls [regexp.Regexp.FindAllStringSubmatch].
func (r *Regexp) FindAllStringSubmatch(text string, limit int) [][]string {
	return r.compiled().FindAllStringSubmatch(text, limit)
}

// FindAllStringSubmatchIndex calls [regexp.Regexp.FindAllStringSubmatchIndex].
func (r *Regexp) FindAllStringSubmatchIndex(text string, limit int) [][]int {
	return r.compiled().FindAllStringSubmatchIndex(text, limit)
}

// ReplaceAllString calls [regexp.Regexp.ReplaceAllString].
func (r *Regexp) ReplaceAllString(text, replacement string) string {
	return r.compiled().ReplaceAllString(text, replacement)
}

// ReplaceAllStringFunc calls [regexp.Regexp.ReplaceAllStringFunc].
func (r *Regexp) ReplaceAllStringFunc(text string, replace func(string) string) string {
	return r.compiled().ReplaceAllStringFunc(text, replace)
}

// Split calls [regexp.Regexp.Split].
func (r *Regexp) Split(text string, limit int) []string {
	return r.compiled().Split(text, limit)
}

// SubexpNames calls [regexp.Regexp.SubexpNames].
func (r *Regexp) SubexpNames() []string {
	return r.compiled().SubexpNames()
}
