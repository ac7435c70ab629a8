RENDER := cargo run --release -- render showcase
PICTURES := target/showcase

# Only on Linux can there be no display.
HEADLESS := $(if $(DISPLAY)$(WAYLAND_DISPLAY),,$(filter Linux,$(shell uname -s)))
# Tests with `shared` in their name read public data that is kept beside the repository.
SKIP := $(if $(wildcard ../shared),,--skip shared)

.PHONY: run test bench

run:
ifeq ($(HEADLESS),)
	@.ci/install build draw $(if $(WAYLAND_DISPLAY),wayland,x11)
	cargo run --release
else
	@.ci/install build draw
	@mkdir -p $(PICTURES)
	$(RENDER) --at 0 --camera chase -o $(PICTURES)/chase.png
	$(RENDER) --at 7.85 --camera harbour -o $(PICTURES)/harbour.png
	$(RENDER) --at 7.85 --camera street -o $(PICTURES)/street.png
	@echo "There is no display, so the showcase was drawn to pictures in $(CURDIR)/$(PICTURES)"
endif

test:
	@.ci/install build draw x11 peers
	cargo test --release -- --include-ignored $(SKIP)

bench:
	@.ci/install build peers
	cargo bench --features peers
