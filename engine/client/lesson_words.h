// Puts a lesson's pages and questions among the frames of a show, and makes its exercises.
#pragma once

#include "engine/client/lesson_show.h"

namespace mulbench::lesson {

// What the chapter is about, its new terms, and what its sides and operands are.
Frame title_page(const Show& show);

// Throws InputError for a question that names something which the show lacks.
void add_words(const Outline& outline, Show& show);

struct SetExercise {
  Facts operands;
  Section words;  // the question, and its answer
};

struct Sheet {
  int64_t seed = 0;
  std::vector<SetExercise> exercises;
};

inline constexpr int kMostStudents = 500;

// Each sheet has the next seed, and depends on no other. Its answers come from traces of its own operands.
// Throws InputError if the lesson has no exercises.
std::vector<Sheet> make_sheets(const Channel& study, const Outline& outline, int64_t first_seed,
                               int students);

}  // namespace mulbench::lesson
