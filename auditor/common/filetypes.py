"""What one file is, going by its path and size."""

import re
from enum import StrEnum
from functools import lru_cache

from auditor.common.licences import is_licence_file
from auditor.common.text import any_of
from auditor.model import File


class FileType(StrEnum):
    SOURCE = "source file"
    SUBMODULE = "submodule"
    WEB_SCRIPT = "web script"  # an application, or a project page's slider
    WEIGHTS = "weights file"
    DATA = "data file"
    TEXT = "text file"  # prompts and annotations, or just notes
    SETTINGS = "configuration file"
    ARCHIVE = "archive"
    PROGRAM = "compiled program"
    OTHER = "other file"  # a language or format that these tables lack
    NOTES = "Markdown page"
    DOCUMENT = "document"
    MEDIA = "media file"
    PAGE = "website file"
    STUB = "empty file"
    HOUSEKEEPING = "housekeeping file"


SUFFIXES = {
    FileType.SOURCE: """py pyx pxd ipynb r rmd qmd jl m mlx mlapp slx mdl c cc cpp cxx c++ h hh
        hpp hxx cu cuh hip cl metal glsl hlsl wgsl ptx s asm f f77 f90 f95 f03 for java kt scala
        groovy clj cs fs vb go rs swift mm zig nim d dart lua pl pm rb php sh bash zsh bat ps1
        slurm sbatch pbs hs ml mli lean thy agda idr tla smt2 als dfy spthy pv v sv svh vh vhd
        vhdl bsv tcl sol vy erl ex lisp scm rkt el pro lp pddl mzn gms mod sql rq do ado sas sps
        stan jags nb wl wls mpl sage magma g gap mojo qasm qs ino nlogo nf smk wdl cwl mlir ll p4
        pas adb gd ncl praat ijm cpl mo patch diff cmd awk tf scad cir ipf vi""",
    FileType.WEB_SCRIPT: "js mjs cjs jsx ts tsx vue svelte astro",
    FileType.WEIGHTS: """safetensors pt pth ckpt onnx gguf ggml pb tflite caffemodel t7 pdparams
        keras weights mlmodel nemo msgpack engine params joblib model""",
    FileType.DATA: """csv tsv jsonl ndjson parquet arrow feather npy npz mat h5 hdf5 hdf nc pkl
        pickle xls xlsx ods sav dta rds rda rdata db sqlite sqlite3 tfrecord tfrecords arff conll
        conllu fasta fa fastq vcf pdb cif sdf mol2 smi xyz fits nii dcm edf h5ad geojson shp gpkg
        ttl rdf owl nt graphml gml mtx pcap bag pcd las dat data bin lmdb mdb mid midi cnf
        mps""",
    FileType.TEXT: "txt json xml prompt jinja j2 log out",
    FileType.SETTINGS: "yaml yml toml cfg ini conf gin jsonnet",
    FileType.ARCHIVE: "zip tar tgz gz bz2 xz zst 7z rar",
    FileType.PROGRAM: "exe jar whl apk so dll dylib p mexa64 mexw64 deb dmg appimage wasm",
    FileType.NOTES: "md markdown mdx rst adoc org",
    FileType.DOCUMENT: """pdf doc docx ppt pptx key odt rtf tex bib bbl bst cls sty aux blg toc
        dvi ps typ drawio vsdx""",
    FileType.MEDIA: """png jpg jpeg gif svg webp avif bmp tif tiff eps emf ico psd ai heic jfif
        fig mp4 mov avi webm mkv m4v wmv wav mp3 flac ogg m4a glb gltf ply obj splat exr""",
    FileType.PAGE: "html htm css scss sass less woff woff2 ttf otf eot map liquid webmanifest",
    FileType.HOUSEKEEPING: "pyc lock cff iml bak swp tmp url lnk o",
}
BY_SUFFIX = {
    suffix: file_type for file_type, suffixes in SUFFIXES.items() for suffix in suffixes.split()
}
COMPILED_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".cu")
C_SUFFIXES = (*COMPILED_SUFFIXES, ".h", ".hh", ".hpp", ".hxx", ".cuh")

PROJECT_NOTE = any_of("""
    copyright|notice|disclaimer
    citation|authors|contributors|acknowledge?ments?|attributions?
    contributing|code[_-]of[_-]conduct|security|support|codeowners
    changelog|todo|model[_-]card|cname
""")
MANIFEST = any_of("""
    requirements|environment|package|manifest|cmakelists
    robots|sitemap|tsconfig|jsconfig
""")
HOUSEKEEPING_NAME = re.compile(
    any_of(rf"""
        \..*  # hidden
        [_-]?read[_-]?me(?!.*\.(?:py|ipynb|m|r)$).*
        (?:[\w-]{{0,20}}[_-])?{PROJECT_NOTE}(?:\.(?:md|txt|rst|pdf|bib))?
        {MANIFEST}[\w.-]{{0,20}}\.(?:txt|ya?ml|xml|json|in)
        (?:setup|conf|_?_?version_?_?)\.py|setup\.cfg|pyproject\.toml  # Python's packaging
        (?:docker|make|gem|rake|pip|proc)file|make\.bat|go\.(?:mod|sum)
        _config\.yml|mkdocs\.yml|params\.json|[\w.-]{{0,20}}\.config\.[cm]?[jt]s  # site generators
        thumbs\.db
    """)
)
HOUSEKEEPING_FOLDER = re.compile(
    r"(?:^|/)(?:\.[^/]|__pycache__|__macosx|node_modules|site-packages|themes(?:/|$))"
)
WEB_LIBRARY = re.compile(
    any_of(r"""
        [.-]min\.js$
        bulma|bootstrap|font-?awesome|swiper|slick|popper  # layout
        jquery|modernizr|polyfill|analytics
        mathjax|katex|highlight|prism(?![a-z])|model-viewer  # formulas, listings and meshes
        distill(?![a-z])|template\.v\d|scale\.fix  # page templates
    """)
)
MODEL_PATH = re.compile(r"model|weight|checkpoint|ckpt|pre-?_?train|epoch|adapter|(?<![a-z])lora")
SHARD = re.compile(r"data-\d+-of-\d+$")  # the suffix of a part of a TensorFlow checkpoint
TRAINER_STATE = re.compile(
    r"training_args\.bin|(?:optimizer|scheduler|scaler|rng_state)[\w-]*\.pth?"
)
TOKENIZERS = ("tokenizer.model", "spiece.model", "bpe.model", "sentencepiece.model", ".tiktoken")
COMPRESSED = {  # what `name.suffix.gz` is, by the type of `name.suffix`
    FileType.WEIGHTS: FileType.WEIGHTS,
    FileType.DATA: FileType.DATA,
    FileType.TEXT: FileType.DATA,
}
EITHER_WEIGHTS_OR_DATA = (".bin", ".h5", ".hdf5", ".pkl", ".pickle", ".npz", ".pt")
LFS_POINTER_SIZES = range(126, 137)  # in bytes, whatever the size of the file
SMALLEST_USEFUL = 80  # bytes; below a Git LFS pointer, above "# Code coming soon."
NEVER_STUBS = (FileType.HOUSEKEEPING, FileType.MEDIA, FileType.PAGE, FileType.DOCUMENT)


def file_type_of(file: File) -> FileType:
    """The type that the file's name gives, unless its folder or its size says otherwise."""
    folder, _, name = file.path.lower().rpartition("/")
    if _is_housekeeping(folder):
        return FileType.HOUSEKEEPING
    if file.submodule:
        return FileType.SUBMODULE
    file_type = _type_by_name(name)
    if file.size is not None and file.size < SMALLEST_USEFUL and file_type not in NEVER_STUBS:
        return FileType.STUB
    if not name.endswith(EITHER_WEIGHTS_OR_DATA):
        return file_type
    is_model = MODEL_PATH.search(f"{folder}/{name}")
    if name.endswith(".pt"):  # PyTorch saves tensors of any kind
        return FileType.DATA if "data" in folder and not is_model else file_type
    return FileType.WEIGHTS if is_model and file_type is FileType.DATA else file_type


def reading_order(path: str) -> tuple[bool, bool, int]:
    """Sorts what is read first where not all can be. C's files are many, and notebooks large."""
    return path.endswith(".ipynb"), path.lower().endswith(C_SUFFIXES), path.count("/")


def suffix_of(name: str) -> str:
    return name.rpartition(".")[2] if "." in name else ""


@lru_cache(maxsize=4096)
def _is_housekeeping(folder: str) -> bool:
    return bool(HOUSEKEEPING_FOLDER.search(folder))


@lru_cache(maxsize=16384)
def _type_by_name(name: str) -> FileType:
    if HOUSEKEEPING_NAME.fullmatch(name) or is_licence_file(name):
        return FileType.HOUSEKEEPING
    if TRAINER_STATE.fullmatch(name):
        return FileType.SETTINGS
    stem, _, suffix = name.rpartition(".")
    file_type = BY_SUFFIX.get(suffix, FileType.OTHER) if stem else FileType.OTHER
    if file_type is FileType.ARCHIVE:
        return COMPRESSED.get(BY_SUFFIX.get(suffix_of(stem), file_type), file_type)
    if file_type is FileType.WEB_SCRIPT and WEB_LIBRARY.search(name):
        return FileType.PAGE
    if file_type is FileType.OTHER and SHARD.match(suffix):
        return FileType.WEIGHTS
    return FileType.TEXT if name.endswith(TOKENIZERS) else file_type
