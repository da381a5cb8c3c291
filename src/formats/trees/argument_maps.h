#pragma once

#include <string>

#include "argmine/argument_tree.h"

// The formats of argument-mapping tools.
namespace argmine::formats {

// xAIF, with the positions that the OVA editor needs. A restatement is a rephrase (MA).
std::string to_xaif(const ArgumentTree& tree);

std::string to_argdown(const ArgumentTree& tree);

}  // namespace argmine::formats
