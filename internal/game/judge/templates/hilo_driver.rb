# frozen_string_literal: true

# Calls a Ruby solution. The arguments are its folder, its function, and the values of n.
require 'set'

# Lets a library be missing, since only a demo may need it.
module HiloImports
  def require(name)
    super
  rescue LoadError
    false
  end

  def require_relative(name)
    folder = File.dirname(caller_locations(1, 1).first.path)
    require(File.expand_path(name, folder == '.' ? HiloDriver::FOLDER : folder))
  end
end

# Loads the solution and calls it.
module HiloDriver
  FOLDER = ARGV.shift
  *OWNERS, NAME = ARGV.shift.split('.')
  VALUES = ARGV.shift(ARGV.size).map(&:to_i)

  # Returns the function, on a new object if it is a method.
  def self.solution
    return TOPLEVEL_BINDING.receiver.method(NAME) if OWNERS.empty?

    owner = Object.const_get(OWNERS.join('::'))
    return owner.method(NAME) if owner.respond_to?(NAME)

    (owner.is_a?(Class) ? owner.new : Object.new.extend(owner)).method(NAME)
  end

  def self.found?
    solution
  rescue NameError
    false
  end

  def self.load_solution
    load './hilo_solution.rb'
  rescue StandardError, SystemExit
    raise unless found? # What fails after the definition is a demo.
  end

  def self.serve
    answers = $stdout
    load_solution
    VALUES.each do |n|
      answers.puts "<hilo-answer>#{solution.call(n)}</hilo-answer>"
      answers.flush
    end
    exit!(true) # A demo may have left tests to be run at the exit.
  end
end

Object.include(HiloImports)
HiloDriver.serve
