// Package secret finds the passwords in a server's address, and keeps them out of
// what is shown. net/url will not do: people leave a # or an @ in a password
// unescaped, and its errors quote the address.
package secret

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	// pastLogin matches what shows that an @ no longer ends a login: a parameter, or a query's text.
	pastLogin         = regexp.MustCompile(`[\s'"]|\?\w+=`)
	passwordParameter = regexp.MustCompile(`(?i)[?&]\w*(?:password|secret)=([^&]*)`)
)

// login returns the offsets of the colon and the @ around an address's password,
// or two zeros.
func login(address string) (colon, at int) {
	scheme, rest, _ := strings.Cut(address, "://")
	colon = strings.IndexAny(rest, ":/?#[")
	if colon < 0 || rest[colon] != ':' {
		return 0, 0
	}
	rest, colon = rest[colon:], colon+len(scheme+"://")
	if end := strings.IndexAny(rest, "@/"); end >= 0 && rest[end] == '@' {
		at = end
	}
	at += max(0, strings.LastIndexByte(pastLogin.Split(rest[at:], 2)[0], '@'))
	if at == 0 {
		return 0, 0
	}
	return colon, colon + at
}

// CutAddress splits a text at the first # that is not within a password.
func CutAddress(text string) (address, fragment string) {
	_, start := login(text)
	head, _, _ := strings.Cut(text[start:], " ")
	if found := passwordParameter.FindStringIndex(head); found != nil && !strings.Contains(head[:found[0]], "#") {
		if found[1] < len(head) { // another parameter follows
			start += found[1]
		} else {
			start += max(0, strings.LastIndexByte(head, '#'))
		}
	}
	before, fragment, _ := strings.Cut(text[start:], "#")
	return text[:start] + before, fragment
}

// Without returns an address without its password, and without its parameters,
// which can hold one too.
func Without(address string) string {
	colon, at := login(address)
	address, _, _ = strings.Cut(address[:colon]+address[at:], "?")
	return address
}

// IsGarbled reports whether an address has a password with an unescaped / or @.
// A client would take a part of it for the host or the database, and print that.
func IsGarbled(address string) bool {
	colon, at := login(address)
	return strings.ContainsAny(address[colon:at], "/@") || at > 0 && strings.Contains(address[:colon], "@")
}

// In returns the passwords in an address, as they are written and unescaped.
func In(address string) (passwords []string) {
	if colon, at := login(address); at > 0 {
		passwords = append(passwords, address[colon+1:at])
	}
	for _, match := range passwordParameter.FindAllStringSubmatch(address, -1) {
		passwords = append(passwords, match[1])
	}
	for _, written := range passwords {
		if plain, err := url.PathUnescape(written); err == nil && plain != written {
			passwords = append(passwords, plain)
		}
	}
	return passwords
}

// mask stands for a password.
const mask = "***"

// inText matches a password where any text marks it as one: in an address, or as
// the value of a setting such as PGPASSWORD or --password. A $ begins a variable.
var inText = regexp.MustCompile(`(\w:/+[^\s:/?#\[]*:)([^\s'"$][^\s'"]*)(@)|(?i:(password=['"]?))([^\s&'"$][^\s&'"]*)`)

// Marked returns the passwords that a text, such as a command, marks as such.
func Marked(text string) (passwords []string) {
	for _, match := range inText.FindAllStringSubmatch(text, -1) {
		passwords = append(passwords, match[2]+match[5])
	}
	return passwords
}

// Hide masks the passwords in a text: those given, and those that it marks itself.
func Hide(text string, passwords []string) string {
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, password := range slices.SortedFunc(slices.Values(passwords), longestFirst) {
		if password != "" {
			text = strings.ReplaceAll(text, password, mask)
		}
	}
	return inText.ReplaceAllString(text, "${1}${4}"+mask+"${3}")
}
