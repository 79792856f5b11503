package secret

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAddresses(t *testing.T) {
	for _, c := range []struct {
		text, shown, fragment string
		passwords             []string
		garbled               bool
	}{
		{"p://h:5432/db#t", "p://h:5432/db", "t", nil, false},
		{"p://u@[::1]:1/db#select 'a@b#c'", "p://u@[::1]:1/db", "select 'a@b#c'", nil, false},
		{"p://u:s%40t@h/db?host=/tmp#t", "p://u@h/db", "t", []string{"s%40t", "s@t"}, false},
		{"p://u:s#t?u v@h/db#t", "p://u@h/db", "t", []string{"s#t?u v"}, false},
		{"p://u:12/s@t@h/db#t", "p://u@h/db", "t", []string{"12/s@t"}, true},
		{"p://h:1/db?password=s@t#t", "p://h:1/db", "t", []string{"s@t"}, false},
		{"p:///db?password=s#t#t", "p:///db", "t", []string{"s#t"}, false},
		{"p:///db?password=s#t&user=u#select 1", "p:///db", "select 1", []string{"s#t"}, false},
	} {
		address, fragment := CutAddress(c.text)
		assert.Equal(t, c.shown, Without(address), c.text)
		assert.Equal(t, c.fragment, fragment, c.text)
		assert.Equal(t, c.passwords, In(address), c.text)
		assert.Equal(t, c.garbled, IsGarbled(address), c.text)
	}
}

func TestHide(t *testing.T) {
	assert.Equal(t, `psql p://u:***@h:1/db 'p://h?password=***&a=b' PGPASSWORD="***" p://u:$PW@h password=$PW said ***!`,
		Hide(`psql p://u:a@b@h:1/db 'p://h?password=c&a=b' PGPASSWORD="d" p://u:$PW@h password=$PW said x yz!`, []string{"", "x y", "x yz"}))
	assert.Equal(t, "stat p:/u:***@h/db", Hide("stat p:/u:a@h/db", nil), "a slash is missing")
	assert.Equal(t, []string{"a", "b"}, Marked("env PGPASSWORD=a psql p://u:b@h https://h:443/x"))
}
