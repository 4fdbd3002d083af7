"""Gaps in R, Julia, C and its build files, and in what a MATLAB README names."""

import pytest

from tests.judge.gaps.made import facts, missing, readme


def r(source, **files):
    return {"README.md": "# Tidewater", "analysis/01_fit.R": source, "R/load.R": "x <- 1"} | files


def julia(source):
    return {"README.md": readme("julia main.jl"), "main.jl": source, "src/a.jl": "x = 1"}


def c(source, **files):
    return {"Makefile": "fit: src/fit.c\n", "src/fit.c": source, "include/mud/grid.h": ""} | files


def built(name, text):
    return {name: text, "src/fit.c": '#include "tides.h"', "src/grid.c": ""}


def matlab(words):
    return {"README.md": f"# Tidewater\n\n{words}\n", "code/main fit.m": "", "code/demo.m": ""}


def chunk(code, options=""):
    return {"paper.Rmd": f'Use source("prose.R").\n```{{r fit{options}}}\n{code}\n```\n'}


GAPS = [
    (r('source("R/salt.R", local = TRUE)'), "R/salt.R"),
    (r("source(file = here::here('R', 'salt.R'))"), "R/salt.R"),
    (r('f <- function() {\n}\nRcpp::sourceCpp("salt.cpp") # fast'), "salt.cpp"),
    (r('source("R/load.R")', **{"R/load.R": 'source("R/salt.R")'}), "R/salt.R"),
    (r('setwd("/Users/ann/mud")'), "/Users/ann/mud"),
    (r('cores <- read.csv("../../field/cores.csv")'), "../../field/cores.csv"),
    (julia('cores = readdlm("/home/ann/cores.txt")'), "/home/ann/cores.txt"),
    (chunk('source("salt.R")'), "salt.R"),
    (julia('module Mud\n    include("src/b.jl")\nend'), "src/b.jl"),
    (julia('include(joinpath(@__DIR__, "src", "b.jl"))'), "src/b.jl"),
    (julia('include("a.jl")'), "a.jl"),
    (c('#ifndef FIT\n#define FIT\n#include "mud/tide.h"\n#endif'), "mud/tide.h"),
    (c('#include "tide.h"'), "tide.h"),
    (c("#include <mud/grid.h>", **{"include/mud/grid.h": '#include "cell.h"'}), "cell.h"),
    (built("Makefile", "SRC = src/grid.c \\\n src/ebb.c\nfit: $(SRC:.c=.o)"), "src/ebb.c"),
    (built("Makefile", "all: fit\nfit: fit.o\n\tcc $^"), "tides.h"),
    (built("Makefile", "SRC := $(wildcard src/*.c)\nfit: $(SRC)"), "tides.h"),
    (built("CMakeLists.txt", "set(S src/grid.c src/ebb.c)\nADD_LIBRARY(a ${S})"), "src/ebb.c"),
    (built("CMakeLists.txt", "file(GLOB S src/*.c)\nadd_executable(a ${S})"), "tides.h"),
    (built("CMakeLists.txt", "add_subdirectory(solver)"), "solver/CMakeLists.txt"),
    ({"README.md": readme("mkdir build\ncd build\ncmake ..\nmake"), "a.c": ""}, "CMakeLists.txt"),
    (matlab("Run `demo_tides.m` first."), "demo_tides.m"),
    (matlab("% run 'demo_tides'"), "demo_tides"),
    (matlab("    addpath(genpath('./solvers'));"), "./solvers"),
    (julia("") | {"README.md": '```\njulia> include("code.jl")\n```'}, "code.jl"),
]
HEALTHY = [
    r('setwd("../R")\nsource("load.R")'),
    r('# source("salt.R")\nif (own) source("salt.R")\nif (own) {\n  source("salt.R")\n}'),
    r('source(paste0(root, "salt.R"))\nsource(file.path("R", name))'),
    r('cores <- readRDS("../data/cores.rds")\nread.csv("made_earlier.csv")'),
    r('source("https://lab.example/salt.R")'),
    r('source("keys.R")', **{"README.md": "Create `keys.R` with your key."}),
    chunk('source("salt.R")', ", eval=FALSE"),
    chunk('#| eval: false\nsource("salt.R")'),
    julia('#=\ninclude("b.jl")\n=#\n"""\ninclude("b.jl")\n"""\ninclude("$name.jl")'),
    julia('function load()\n    include("b.jl")\nend'),
    c('#include "stdio.h"\n#include "mkl.h"\n#include "ceres/ceres.h"\n#include <tide.h>'),
    c('#ifdef TIDES\n#include "tide.h"\n#endif\n/*\n#include "tide.h"\n*/\n// #include "tide.h"'),
    c('#include "wire.pb.h"\n#include "config.h"\n#include "parser.h"', **{"parser.y": ""}),
    c('#include "kelp.h"', Makefile="fit: src/fit.c\n\tcc $< -lkelp"),
    c('#include "tide.h"', Makefile="fit: src/fit.c tide.h\ntide.h:\n\t./write"),
    c('#include "tide.h"', **{".gitmodules": "path = kit", "kit": None})
    | {"Makefile": "fit: src/fit.c\n\tcc -Ikit/include $<"},
    built("Makefile", "fit: src/grid.c\nifdef GPU\nfit: src/ebb.cu\nendif\nbench: bench.c"),
    built("CMakeLists.txt", "if(TESTS)\n add_subdirectory(check)\nendif()"),
    built("CMakeLists.txt", "add_executable(a ${CMAKE_BINARY_DIR}/made.c)"),
    built("CMakeLists.txt", "add_subdirectory(kit)") | {"kit": None},
    {"README.md": readme("git clone https://github.com/ann/kelp\ncd kelp\nmake"), "a.c": ""},
    matlab("Run `main fit.m`, then Demo.m. We start at 9 a.m. with your_data.m."),
    matlab('Run "demo".'),
    matlab("<!--\nRun `demo_ebb.m`.\n-->"),
    matlab("Download export_fig.m and run it."),
    matlab("Install CVX, then `addpath('cvx')` and `addpath(genpath('code'))`."),
]


@pytest.mark.parametrize(("files", "lacking"), GAPS)
def test_a_needed_file_is_missed(files, lacking):
    assert missing(files) == [lacking]


@pytest.mark.parametrize("files", HEALTHY)
def test_what_may_be_absent_is_no_gap(files):
    assert missing(files) == []


def test_a_gap_has_its_file_and_line():
    [gap] = facts(c('/* a\n b */\n#include "tide.h"')).gaps
    assert (gap.file, gap.line) == ("src/fit.c", 3)


def test_variables_that_refer_to_themselves_do_not_grow_without_end():
    makefile = f"A = {'$(A) ' * 500}\nfit: $(A) src/ebb.c"
    cmake = "set(A a.h a.h)\n" + "set(A ${A} ${A})\n" * 200
    assert missing(built("Makefile", makefile)) == missing(built("CMakeLists.txt", cmake)) == []
