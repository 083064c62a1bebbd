# A thin front to CMake. Each target first installs the Debian packages that it lacks.

# Warnings are errors in the checks, but do not stop a user who has another compiler.
WERROR ?= $(if $(filter test% lint,$(MAKECMDGOALS)),ON,OFF)

# $(call build,DIRECTORY,CMAKE OPTIONS[,TARGETS])
build = cmake -S . -B $(1) -G Ninja --log-level=WARNING -DACCORD_WERROR=$(WERROR) $(2) && \
	cmake --build $(1) $(if $(3),--target $(3))

.PHONY: all page windows demo install package test lint format bench coverage clean
.NOTPARALLEL:

all:
	@scripts/setup build
	@$(call build,build)

page:
	@scripts/setup build page sources
	@scripts/fetch-sources
	@$(call build,build/wasm,--toolchain cmake/wasm32.cmake)

windows: page
	@scripts/setup windows
	@$(call build,build/windows,--toolchain cmake/mingw64.cmake,accord)
	cpack --config build/windows/CPackConfig.cmake

demo: all
	@examples/demo build/accord

install: all page
	cmake --install build $(if $(PREFIX),--prefix $(PREFIX))

package: all page
	@scripts/setup package
	cpack --config build/CPackConfig.cmake

.PHONY: test-native test-sanitizers test-fuzz test-page test-package
test: test-native test-sanitizers test-fuzz test-page test-package

test-native:
	@scripts/setup build test
	@$(call build,build,-DACCORD_TESTS=ON)
	ctest --test-dir build --verbose

test-sanitizers:
	@scripts/setup build test
	@$(call build,build/address,-DACCORD_TESTS=ON -DACCORD_SANITIZE=address$(comma)undefined)
	ctest --test-dir build/address --output-on-failure
	@$(call build,build/thread,-DACCORD_TESTS=ON -DACCORD_SANITIZE=thread,accord test_threads)
	ctest --test-dir build/thread --output-on-failure --tests-regex threads

test-fuzz:
	@scripts/setup build fuzz
	tests/fuzz/run

test-page: all page
	@scripts/setup browser
	npm --prefix web test

test-package: package
	tests/package/run

.PHONY: python-package r-package test-python test-r test-spark
test: test-python test-r

python-package:
	@scripts/setup python
	rm -rf build/python/dist
	test -x build/python/venv/bin/pip || python3 -m venv build/python/venv
	build/python/venv/bin/pip install --quiet 'build~=1.6'
	build/python/venv/bin/python -m build --outdir build/python/dist

r-package:
	@scripts/setup r
	bindings/build-r-package

PYTEST = -m pytest --quiet -p no:cacheprovider

test-python: all python-package
	bindings/run-python $(PYTEST) bindings/python/tests

test-r: all r-package
	bindings/check-r-package

test-spark: python-package
	@scripts/setup spark
	EXTRA_REQUIREMENT='pyspark~=4.3' bindings/run-python $(PYTEST) bindings/python/tests/spark_tests.py

# The slow checks, on other platforms than the build machine's.
.PHONY: test-platforms test-windows test-browsers
test-platforms: test-windows test-browsers test-spark

test-browsers: page
	@scripts/setup browsers
	npm --prefix web run test:browsers

test-windows: all windows
	@scripts/setup wine
	tests/package/windows

lint: page
	@scripts/setup test lint
	@$(call build,build,-DACCORD_TESTS=ON -DACCORD_BENCH=ON)
	scripts/lint
	@scripts/setup python r r-lint
	bindings/lint

format:
	@scripts/setup lint
	git ls-files '*.c' '*.h' '*.cpp' | xargs clang-format -i
	npm --prefix web run format

bench: all python-package
	@scripts/setup bench
	bench/speed/run
	bindings/run-python bench/speed/python_package.py

coverage:
	@scripts/setup build
	@$(call build,build,-DACCORD_BENCH=ON,accord_coverage)
	build/bench/accord_coverage

clean:
	rm -rf build bindings/python/library web/node_modules

comma := ,
