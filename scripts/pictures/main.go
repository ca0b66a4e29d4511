// Pictures takes the README's two pictures from the demo. Run it with "make pictures".
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"regexp"
	"time"

	"github.com/chromedp/chromedp"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	demo := exec.CommandContext(ctx, "bin/bot", "demo")
	demo.Stderr = os.Stderr
	output, err := demo.StdoutPipe()
	if err != nil {
		return fmt.Errorf("connecting to the demo: %w", err)
	}
	if err := demo.Start(); err != nil {
		return fmt.Errorf("starting the demo: %w", err)
	}
	err = takePictures(ctx, output)
	return errors.Join(err, demo.Process.Signal(os.Interrupt), demo.Wait())
}

var standInLine = regexp.MustCompile(`of your own at (\S+)`)

func standInAddress(output io.Reader) (string, error) {
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if m := standInLine.FindStringSubmatch(lines.Text()); m != nil {
			return m[1], nil
		}
	}
	return "", errors.New("the demo ended before it gave its address")
}

func takePictures(ctx context.Context, output io.Reader) error {
	standIn, err := standInAddress(output)
	if err != nil {
		return err
	}
	options := chromedp.DefaultExecAllocatorOptions[:]
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	defer stopBrowser()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()

	err = take(ctx, "docs/issue.png", `//main`,
		chromedp.EmulateViewport(900, 900),
		chromedp.Navigate(standIn+"/hashicorp/terraform-provider-google/issues/new"),
		chromedp.Click(`//button[text()="Submit new issue"]`),
		chromedp.WaitVisible(`//main[.//*[text()="fix-released"]]/article[contains(., "please upgrade")]`),
	)
	if err != nil {
		return err
	}
	return take(ctx, "docs/review.png", `//li[contains(@class, "current")]`,
		chromedp.EmulateViewport(1050, 1400),
		chromedp.Navigate(standIn+"/dashboard/review"),
		chromedp.Click(`//a[text()="Sign in with GitHub"]`),
		chromedp.Click(`//button[text()="Authorize"]`),
		chromedp.WaitVisible(`//button[text()="Skip"]`),
		chromedp.RemoveAttribute(`//details[@open]`, "open"),
	)
}

// take saves a picture of one element, after some steps.
func take(ctx context.Context, path, element string, steps ...chromedp.Action[chromedp.Void]) error {
	if err := chromedp.Do(ctx, steps...); err != nil {
		return fmt.Errorf("getting to the page for %s: %w", path, err)
	}
	picture, err := chromedp.Run(ctx, chromedp.ScreenshotScale(element, 2))
	if err != nil {
		return fmt.Errorf("taking %s: %w", path, err)
	}
	return os.WriteFile(path, picture, 0o644) //nolint:gosec // It is part of the repository.
}
