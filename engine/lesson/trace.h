// One run of an algorithm as a lesson shows it: views made of cells, and steps that change the cells.
#pragma once

#include "engine/result.h"

namespace mulbench::lesson {

inline constexpr size_t kMaxSteps = 50'000;
// What fits under one of two sides on a 1280 x 720 projector.
inline constexpr size_t kMaxCaptionLength = 200;
inline constexpr int kBoardSize = 12;

// The theme picks the exact colours.
enum class Colour : uint8_t { Grey, Sky, Amber, Green, Blue, Orange, Pink, Olive };
enum class Shade : uint8_t { Tint, Solid, Outline };

// What a cell stands for at the moment. The legend lists the roles that have a label.
struct Role {
  std::string name;
  std::string label;
  Colour colour = Colour::Grey;
  Shade shade = Shade::Tint;
};

// The part of a cell that steps change.
struct Look {
  std::string text = {};
  std::string role = {};  // empty for a plain cell

  bool operator==(const Look&) const = default;
};

struct Area {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;
};

struct Cell {
  std::string label = {};  // a register's, a signal's or a block's name; in a listing, a remark
  Look look = {};          // before the first step
  Area area = {};          // in a grid or in lanes, in columns and rows
};

// An arrow between two cells of a grid. It lights up while both are in focus.
struct Link {
  int from = 0;
  int to = 0;
};

enum class ViewKind : uint8_t {
  Grid,       // cells at their areas: a matrix, a row of digits, a block diagram, a memory map
  Registers,  // named values, in order
  Listing,    // lines, which scroll to the one in focus
  Lanes,      // a row for each unit, with time to the right
  Waveform,   // each cell is a signal, drawn over the latest steps
  Bars,       // each cell's text starts with a number, which is its length
};

struct View {
  ViewKind kind = ViewKind::Grid;
  std::string title = {};
  Area area = {0, 0, kBoardSize, kBoardSize};  // in twelfths of its side's room
  std::vector<Cell> cells = {};
  std::vector<std::string> row_labels = {};     // of a grid or of lanes
  std::vector<std::string> column_labels = {};  // likewise
  std::vector<Link> links = {};
  // How many columns to show at once; 0 leaves it to the player. A grid and lanes scroll to the focus,
  // registers wrap, and a waveform shows this many steps. For bars it is the number that fills one.
  int columns = 0;
};

struct Counter {
  std::string label;
  std::string metric = {};  // the study's metric that it ends at, if there is one
  Origin origin = Origin::Simulated;
};

// A cell, by the index of its view and its index there.
struct Place {
  int view = 0;
  int cell = 0;

  auto operator<=>(const Place&) const = default;
};

struct Change {
  Place place;
  Look look;
};

struct Step {
  std::string caption;
  // The title of a key step, which is a slide and a stop for a clicker. Sides wait for each other at key
  // steps with the same title.
  std::string key = {};
  std::vector<Change> changes = {};
  std::vector<Place> focus = {};     // lit for this step alone
  std::vector<int64_t> counts = {};  // so far, one for each counter
};

struct Trace {
  std::vector<Role> roles;
  std::vector<View> views;
  std::vector<Counter> counters;
  std::vector<Step> steps;
  // What `eval` and `run` must agree with. The point is empty for a toy that the study cannot run.
  Point point;
  Facts input;
  Facts result;
};

// Empty if the player can rely on the trace.
std::string first_problem(const Trace& trace);

}  // namespace mulbench::lesson
