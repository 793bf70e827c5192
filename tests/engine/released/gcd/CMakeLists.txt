cmake_minimum_required(VERSION 3.22)
project(gcd LANGUAGES CXX)

find_package(mulbench REQUIRED)
mulbench_add_plugin(gcd ${PROJECT_BINARY_DIR} gcd.cpp)
