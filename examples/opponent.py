import arrange_line

solver = arrange_line.Solver(board="3x3", vanish="after-place")
print(solver.analyze([2, 1, 4, 8]).result)  # win
print("play", solver.choose(x=[2, 4], o=[1, 8], turn="x", level="perfect"))
