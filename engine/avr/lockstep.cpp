// The lanes' way through the program and its memory. lockstep_arithmetic.cpp has what they compute.
#include "engine/avr/lockstep.h"

#include "engine/avr/fault.h"

namespace mulbench::avr {

static_assert(kLanes <= KernelRunner::kMaxNoiseShift);

Lockstep::Lockstep(KernelRunner& runner)
    : runner_(runner),
      chip_(runner.simulator().chip()),
      variables_end_(runner.simulator().free_ram_start()),
      data_(chip_.ram_end + 1) {}

void Lockstep::set_up(std::span<const Operands> inputs) {
  const std::span<const uint8_t> noise = runner_.noise_of(scene_);
  const std::span<const uint8_t> ram = runner_.simulator().ram();
  std::fill_n(data_.begin(), std::min<int>(chip_.ram_start, 0x200), Lanes{});
  for (int address = chip_.ram_start; address < variables_end_; ++address) {
    data_[address].fill(ram[address - chip_.ram_start]);
  }
  for (int address = variables_end_; address <= chip_.ram_end; ++address) {
    std::copy_n(&noise[address], kLanes, data_[address].begin());
  }
  active_ = {};
  Scene shifted = scene_;
  for (size_t lane = 0; lane < inputs.size(); ++lane, ++shifted.noise) {
    const auto place = [&](int start, std::span<const uint8_t> bytes) {
      for (Lanes* row = &data_[start]; const uint8_t byte : bytes) {
        (*row++)[lane] = byte;
      }
    };
    const Registers registers = runner_.registers_for(shifted, inputs[lane]);
    place(0, registers.general);
    place(scene_.a.start, inputs[lane].a);
    place(scene_.b.start, inputs[lane].b);
    place(scene_.modulus.start, inputs[lane].modulus);
    data_[kStatus][lane] = registers.flags;
    data_[kIoStart + kIoRampz][lane] = registers.rampz;
    active_[lane] = 0xff;
  }
  std::copy_n(data_.begin(), at_entry_.size(), at_entry_.begin());
  const int stack = chip_.ram_end - chip_.return_address_bytes();
  std::fill_n(data_.begin() + stack + 1, chip_.return_address_bytes(), in_all_lanes(kReturnAddressByte));
  data_[kStackPointer] = in_all_lanes(stack);
  data_[kStackPointer + 1] = in_all_lanes(stack >> 8);
  leader_ = first_of(active_);
  next_ = runner_.entry();
  waiting_.clear();
  returned_ = {};
}

Lanes Lockstep::run(const Scene& scene, std::span<const Operands> inputs, int64_t step_limit,
                    const Listener& listener) {
  scene_ = scene;
  listener_ = listener ? &listener : nullptr;
  set_up(inputs);
  for (steps_ = 0; steps_ < step_limit && leader_ < kLanes; ++steps_) {
    address_ = next_;
    try {
      const DecodedInstruction& next = runner_.simulator().instruction_at(address_);
      next_ = address_ + 2 * next.form->words();
      execute(next);
    } catch (const Fault&) {
      keep_only({});
    }
    if (!waiting_.empty()) {
      resume_earliest();
    }
  }
  return returned_;
}

Bytes Lockstep::read(size_t lane, Buffer buffer) const {
  Bytes bytes(buffer.size);
  std::ranges::transform(std::span(data_).subspan(buffer.start, buffer.size), bytes.begin(),
                         [lane](const Lanes& row) { return row[lane]; });
  return bytes;
}

void Lockstep::execute(const DecodedInstruction& next) {
  const Op op = next.instruction.op;
  if (next.form->kind == Kind::ReadsFlash) {
    read_flash(next);
  } else if (op >= Op::LdX && op <= Op::Push) {
    access_memory(next);
  } else if (next.form->kind == Kind::Skips || (op >= Op::Rjmp && op <= Op::Brbc)) {
    transfer_control(next);
  } else {
    execute_on_registers(next.instruction);
  }
}

void Lockstep::keep_only(const Lanes& lanes) {
  active_ = each_lane(std::bit_and(), active_, lanes);
  leader_ = first_of(active_);
}

bool Lockstep::may_access(int address, bool stores, bool on_stack, size_t lane) const {
  if (address > chip_.ram_end || address < (on_stack ? scene_.end : chip_.ram_start)) {
    return false;
  }
  return !stores || on_stack || scene_.result.holds(address) || address < variables_end_ ||
         (address > word_at(kStackPointer, lane) && address >= scene_.end);
}

// A pointer of 0 stands for none.
void Lockstep::transfer(int pointer, int offset, bool stores, bool on_stack, Lanes& value) {
  if (leader_ == kLanes) {
    return;
  }
  const int base = pointer == 0 ? 0 : word_at(pointer, leader_);
  const auto elsewhere = [low = static_cast<uint8_t>(base), high = static_cast<uint8_t>(base >> 8)](
                             uint8_t active, uint8_t own_low, uint8_t own_high) {
    return active & mask_if(static_cast<uint8_t>((own_low ^ low) | (own_high ^ high)) != 0);
  };
  if (pointer == 0 || count_of(each_lane(elsewhere, active_, data_[pointer], data_[pointer + 1])) == 0) {
    const int address = (base + offset) & 0xffff;
    const bool is_port =
        !chip_.xmega && address >= kIoStart && address < chip_.ram_start && (pointer == 0 || !stores);
    if (!is_port && !may_access(address, stores, on_stack, leader_)) {
      keep_only({});
    } else {
      stores ? write(data_[address], value) : write(value, data_[address]);
    }
    return;
  }
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const int address = (word_at(pointer, lane) + offset) & 0xffff;
    active_[lane] &= mask_if(may_access(address, stores, on_stack, lane));
    if (active_[lane] != 0) {
      (stores ? data_[address] : value)[lane] = (stores ? value : data_[address])[lane];
    }
  }
  leader_ = first_of(active_);
}

// By 1 or -1.
void Lockstep::move_pointer(int pointer, int by) {
  const auto step = static_cast<uint8_t>(by);
  const uint8_t wraps_at = by > 0 ? 0xff : 0;
  data_[pointer + 1] =
      each_lane([=](uint8_t high, uint8_t low,
                    uint8_t active) { return high + (step & active & mask_if(low == wraps_at)); },
                data_[pointer + 1], data_[pointer], active_);
  data_[pointer] =
      each_lane([=](uint8_t low, uint8_t active) { return low + (step & active); }, data_[pointer], active_);
}

void Lockstep::push(Lanes value) {
  transfer(kStackPointer, 0, true, true, value);
  move_pointer(kStackPointer, -1);
}

Lanes Lockstep::pop() {
  Lanes value{};
  move_pointer(kStackPointer, 1);
  transfer(kStackPointer, 0, false, true, value);
  return value;
}

void Lockstep::access_memory(const DecodedInstruction& next) {
  const InstructionForm& form = *next.form;
  const bool stores = form.kind == Kind::Stores;
  if (form.kind == Kind::Pushes) {
    push(data_[next.instruction.r]);
  } else if (form.kind == Kind::Pops) {
    write(data_[next.instruction.d], pop());
  } else {
    if (form.step == Step::PreDecrement) {
      move_pointer(form.pointer, -1);
    }
    transfer(form.pointer, next.instruction.k, stores, false,
             data_[stores ? next.instruction.r : next.instruction.d]);
    if (form.step == Step::PostIncrement) {
      move_pointer(form.pointer, 1);
    }
  }
}

void Lockstep::read_flash(const DecodedInstruction& next) {
  const std::span<const uint8_t> flash = runner_.simulator().flash();
  const bool paged = is_elpm(next.instruction.op);
  Lanes& page = data_[kIoStart + kIoRampz];
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const size_t address = word_at(30, lane) | (paged ? page[lane] << 16U : 0);
    active_[lane] &= mask_if(address < flash.size());
    if (active_[lane] != 0) {
      data_[next.instruction.d][lane] = flash[address];
      page[lane] += paged && next.form->step != Step::None && (address & 0xffffU) == 0xffff ? 1 : 0;
    }
  }
  leader_ = first_of(active_);
  if (next.form->step != Step::None) {
    move_pointer(30, 1);
  }
}

void Lockstep::transfer_control(const DecodedInstruction& next) {
  using enum Op;
  const auto [op, d, r, bit, k] = next.instruction;
  const auto bit_of = [mask = static_cast<uint8_t>(1U << bit)](const Lanes& row) {
    return each_lane([mask](uint8_t byte) { return mask_if((byte & mask) != 0); }, row);
  };
  const uint32_t relative = (next_ + 2 * k + chip_.flash_bytes) % chip_.flash_bytes;
  if (next.form->kind == Kind::Calls) {
    for (int byte = 0; byte < chip_.return_address_bytes(); ++byte) {
      push(in_all_lanes(next_ / 2 >> (8 * byte)));
    }
  }
  const uint32_t skipped = next.form->kind == Kind::Skips ? runner_.simulator().past_next(address_) : 0;
  switch (op) {
    case Cpse:
      branch(each_lane([](uint8_t x, uint8_t y) { return mask_if(x == y); }, data_[d], data_[r]), true,
             skipped);
      break;
    case Sbrc:
    case Sbrs:
      branch(bit_of(data_[r]), op == Sbrs, skipped);
      break;
    case Sbic:
    case Sbis:
      branch(bit_of(data_[kIoStart + k]), op == Sbis, skipped);
      break;
    case Brbs:
    case Brbc:
      branch(bit_of(data_[kStatus]), op == Brbs, relative);
      break;
    case Rjmp:
    case Rcall:
      next_ = relative;
      break;
    case Jmp:
    case Call:
      next_ = 2 * k;
      break;
    case Ret: {
      const Lanes high = chip_.has_eind() ? pop() : Lanes{};
      const Lanes middle = pop();
      const Lanes low = pop();
      leader_ < kLanes&& word_at(kStackPointer, leader_) == chip_.ram_end ? finish()
                                                                          : jump_each(low, middle, high);
      break;
    }
    default:
      jump_each(data_[30], data_[31], op == Eijmp || op == Eicall ? data_[kIoStart + kIoEind] : Lanes{});
  }
}

void Lockstep::branch(const Lanes& condition, bool when, uint32_t target) {
  const Lanes taken =
      each_lane([flip = mask_if(!when)](uint8_t active, uint8_t holds) { return active & (holds ^ flip); },
                active_, condition);
  report(Event::InSet, taken, 1, true);
  report(Event::InClear, taken, 1, false);
  if (taken == active_) {
    next_ = target;
  } else if (count_of(taken) > 0) {
    set_aside(target, taken);
  }
}

void Lockstep::jump_each(const Lanes& low, const Lanes& middle, const Lanes& high) {
  while (leader_ < kLanes) {
    const auto goes_along = [x = low[leader_], y = middle[leader_], z = high[leader_]](
                                uint8_t active, uint8_t own_x, uint8_t own_y, uint8_t own_z) {
      return active & mask_if(static_cast<uint8_t>((own_x ^ x) | (own_y ^ y) | (own_z ^ z)) == 0);
    };
    const Lanes along = each_lane(goes_along, active_, low, middle, high);
    next_ = 2 * (low[leader_] | middle[leader_] << 8U | high[leader_] << 16U);
    if (along == active_) {
      return;
    }
    set_aside(next_, along);
  }
}

void Lockstep::finish() {
  const auto require_equal = [&](const Lanes& row, const Lanes& wanted) {
    keep_only(each_lane([](uint8_t x, uint8_t y) { return mask_if(x == y); }, row, wanted));
  };
  for (int reg = 0; reg < std::ssize(at_entry_); ++reg) {
    if (reg == 1 || holds(kCalleeSaved, reg)) {
      require_equal(data_[reg], at_entry_[reg]);
    }
  }
  for (int byte = 0; byte < chip_.return_address_bytes(); ++byte) {
    require_equal(data_[chip_.ram_end - byte], in_all_lanes(kReturnAddressByte));
  }
  returned_ = each_lane(std::bit_or(), returned_, active_);
  keep_only({});
}

void Lockstep::set_aside(uint32_t address, const Lanes& lanes) {
  Lanes& group = waiting_[{word_at(kStackPointer, first_of(lanes)), address}];
  group = each_lane(std::bit_or(), group, lanes);
  keep_only(each_lane(std::bit_not(), lanes));
}

void Lockstep::resume_earliest() {
  if (leader_ < kLanes) {
    if (std::pair(word_at(kStackPointer, leader_), next_) < waiting_.begin()->first) {
      return;
    }
    set_aside(next_, Lanes(active_));
  }
  next_ = waiting_.begin()->first.second;
  active_ = waiting_.begin()->second;
  leader_ = first_of(active_);
  waiting_.erase(waiting_.begin());
}

}  // namespace mulbench::avr
