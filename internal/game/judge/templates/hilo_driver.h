// Calls a C or C++ solution. The arguments are the values of n.
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#include <memory>
#endif

#ifdef HILO_SUPPLY
#include <bits/stdc++.h>
#ifdef __cplusplus
using namespace std;
#endif
#endif

// All but hilo_call comes before the solution, whose macros may redefine even int.
typedef int hilo_number;
typedef double hilo_answer;
static hilo_answer hilo_call(hilo_number hilo_n);

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    hilo_answer answer = hilo_call(atoi(argv[i]));
    printf("<hilo-answer>%.17g</hilo-answer>\n", answer);
    fflush(stdout);
  }
  return 0;
}

#define main hilo_demo
