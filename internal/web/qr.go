package web

import (
	"fmt"
	"strings"

	"rsc.io/qr"
)

// qrMargin is the white border that the standard asks for, in squares.
const qrMargin = 4

// qrDrawing is a QR code for an SVG picture that is Size squares wide and high. Path draws its dark squares.
type qrDrawing struct {
	Size int
	Path string
}

func drawQR(text string) (qrDrawing, error) {
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return qrDrawing{}, fmt.Errorf("draw the QR code: %w", err)
	}
	var path strings.Builder
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+qrMargin, y+qrMargin)
			}
		}
	}
	return qrDrawing{Size: code.Size + 2*qrMargin, Path: path.String()}, nil
}
