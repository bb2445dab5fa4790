// A step of the build: convert_annotation TRANSCRIPTS BANDS CPG FOLDER
#include <iostream>
#include <span>

#include "io/tracks/annotation_conversion.hpp"

int main(int argc, char** argv) {
  const std::span words(argv, argc);
  if (words.size() != 5) {
    std::cerr << "Usage: convert_annotation TRANSCRIPTS BANDS CPG FOLDER\n";
    return 2;
  }
  try {
    hiclens::convert_annotation({.transcripts = words[1], .bands = words[2], .cpg = words[3]}, words[4], {});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
