#include "engine/plugin/labels.h"

namespace mulbench::plugin {

StudyDescription with_labels(StudyDescription study, const Labels& labels) {
  for (Axis& axis : study.axes) {
    for (Choice& choice : axis.choices) {
      if (choice.label.empty() && labels.contains(choice.name)) {
        choice.label = labels.at(choice.name);
      }
    }
  }
  return study;
}

const Labels& common_labels() {
  static const Labels labels{{"atmega128", "ATmega128"},
                             {"atmega328p", "ATmega328P"},
                             {"atmega2560", "ATmega2560"},
                             {"atxmega256a3bu", "ATxmega256A3BU"},
                             {"cpu", "CPU"},
                             {"cuda", "CUDA"},
                             {"opencl", "OpenCL"},
                             {"rtl", "RTL"},
                             {"comba", "Comba"},
                             {"karatsuba", "Karatsuba"},
                             {"carry-catcher", "carry catcher"},
                             {"lazy-doubling", "lazy doubling"},
                             {"operand-caching", "operand caching"},
                             {"montgomery", "Montgomery"},
                             {"tuned-batch", "tuned batch"},
                             {"gmp", "GMP"},
                             {"openssl", "OpenSSL"},
                             {"ifma", "IFMA"},
                             {"p192", "P-192"},
                             {"p224", "P-224"},
                             {"p256", "P-256"},
                             {"p384", "P-384"},
                             {"p521", "P-521"},
                             {"p25519", "Curve25519"},
                             {"p448", "Curve448"},
                             {"bn254", "BN254"},
                             {"bls12-381", "BLS12-381"}};
  return labels;
}

}  // namespace mulbench::plugin
