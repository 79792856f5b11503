package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
)

const (
	// maxUnpacked limits a whole workbook. archive/zip holds each file to the size
	// that it declares.
	maxUnpacked = 2 << 30
	// maxInMemory limits each file that is read whole, such as the styles.
	maxInMemory = 64 << 20
)

// book is an open workbook: a zip archive of XML files.
type book struct {
	files map[string]*zip.File
	// names and paths are those of the sheets that have cells, in order.
	names, paths            []string
	stringsPath, stylesPath string
	// from1904 means that days are counted from 1904, as Excel for Mac once did.
	from1904 bool
	// uncalculated means that the writer asks Excel to calculate every formula.
	uncalculated bool
}

func openBook(file *blob.Blob) (*book, error) {
	archive, err := zip.NewReader(file.Reader(), file.Size)
	if err != nil {
		return nil, fmt.Errorf("it is no workbook, or is cut short: %w", err)
	}
	b, room := &book{files: map[string]*zip.File{}}, uint64(maxUnpacked)
	for _, file := range archive.File {
		if file.UncompressedSize64 > room {
			return nil, fmt.Errorf("it unpacks to more than the limit of %d GiB", maxUnpacked>>30)
		}
		room -= file.UncompressedSize64
		b.files[fileKey(file.Name)] = file
	}
	links, err := b.linksOf("")
	if err != nil {
		return nil, err
	}
	return b, b.readWorkbook(links.ofType("officeDocument"))
}

func fileKey(name string) string {
	return strings.ToLower(path.Join("/", strings.ReplaceAll(name, `\`, "/")))
}

func (b *book) readWorkbook(name string) error {
	var workbook struct {
		XMLName    xml.Name `xml:"workbook"`
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []struct {
			Name string `xml:"name,attr"`
			Link string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := b.decode(name, &workbook); err != nil {
		return err
	}
	links, err := b.linksOf(name)
	if err != nil {
		return err
	}
	b.from1904, b.uncalculated = workbook.Properties.From1904, workbook.Calculation.OnLoad
	b.stringsPath, b.stylesPath = links.ofType("sharedStrings"), links.ofType("styles")
	for _, sheet := range workbook.Sheets {
		if link := links[sheet.Link]; path.Base(link.Type) != "chartsheet" {
			b.names, b.paths = append(b.names, unescape(sheet.Name)), append(b.paths, link.Target)
		}
	}
	return nil
}

// link leads from one file of the archive to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:",attr"`
	Target string `xml:",attr"`
}

// links holds a file's links by their ID.
type links map[string]link

func (l links) ofType(name string) (target string) {
	for _, link := range l {
		if path.Base(link.Type) == name {
			target = max(target, link.Target) // any one, but the same each time
		}
	}
	return target
}

// linksOf returns the links of a file, or of the archive if name is empty.
func (b *book) linksOf(name string) (links, error) {
	var list struct{ Relationship []link }
	folder, file := path.Split(name)
	err := b.decode(folder+"_rels/"+file+".rels", &list)
	found := links{}
	for _, link := range list.Relationship {
		if !path.IsAbs(link.Target) {
			link.Target = path.Join(folder, link.Target)
		}
		found[link.ID] = link
	}
	return found, err
}

// decode reads a whole file into a struct.
func (b *book) decode(name string, into any) error {
	if file := b.files[fileKey(name)]; file != nil && file.UncompressedSize64 > maxInMemory {
		return fmt.Errorf("its %s unpacks to more than the limit of %d MiB", name, maxInMemory>>20)
	}
	return b.read(name, func(in io.Reader) error {
		if err := xml.NewDecoder(in).Decode(into); err != nil {
			return damaged(err)
		}
		return nil
	})
}

// read calls use with a file, and then verifies the file's checksum.
func (b *book) read(name string, use func(io.Reader) error) error {
	file := b.files[fileKey(name)]
	if file == nil {
		return fmt.Errorf("it is no workbook, or is damaged: it lacks %q", name)
	}
	in, err := file.Open()
	if err != nil {
		return damaged(err)
	}
	if err := use(in); err != nil {
		return errors.Join(err, in.Close())
	}
	_, err = io.Copy(io.Discard, in)
	if err := errors.Join(err, in.Close()); err != nil {
		return damaged(err)
	}
	return nil
}

func damaged(err error) error { return fmt.Errorf("the workbook is damaged: %w", err) }
